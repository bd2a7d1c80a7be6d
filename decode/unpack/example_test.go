package unpack_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/u16find/u16find/decode/unpack"
)

func ExampleWalk() {
	archive, err := os.Open("testdata/a.deb")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = archive.Close() }()

	for file, err := range unpack.Walk(context.Background(), archive) {
		if err != nil {
			fmt.Println(file, err) // the walk goes on with the other members
			continue
		}
		size, err := io.Copy(io.Discard, file)
		fmt.Println(file, file.Formats, size, err)
	}
	// Output:
	// {debian-binary} [ar] 4 <nil>
	// {control.tar.xz}{./control} [ar xz tar] 75 <nil>
	// {data.tar.xz}{./a.log} [ar xz tar] 591 <nil>
}

func ExampleUnpacker_Open() {
	file, err := os.Open("testdata/v7.tgz")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	unpacker, err := unpack.New(unpack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	content, err := unpacker.Open(unpack.Source{Reader: file})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(content.Formats())
	list("logs.tgz", content)
	// Output:
	// [gzip tar]
	// logs.tgz{a.log} 591 <nil>
	// logs.tgz{d/b.log} 7 <nil>
	// logs.tgz{empty} 0 <nil>
}

// list prints the size of everything in content, however deeply nested.
func list(name string, content *unpack.Content) {
	defer func() { _ = content.Close() }()
	if !content.IsArchive() {
		size, err := io.Copy(io.Discard, content)
		fmt.Println(name, size, err)
		return
	}
	for member, err := range content.Members() {
		if err != nil {
			fmt.Println(name, err)
			return
		}
		name := name + "{" + member.Name + "}"
		if inner, err := member.Open(); err != nil {
			fmt.Println(name, err)
		} else {
			list(name, inner)
		}
	}
}
