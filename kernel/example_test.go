package kernel_test

import (
	"fmt"
	"log"
	"unicode/utf16"

	"github.com/u16find/u16find/kernel"
)

func ExampleIndex() {
	text := "Шерлок Холмс"
	fmt.Println(kernel.Index([]byte(text), []byte("Холмс")))
	fmt.Println(kernel.Index(utf16.Encode([]rune(text)), utf16.Encode([]rune("Холмс"))))
	// Output:
	// 13
	// 7
}

func ExampleFinder_All() {
	finder, err := kernel.Compile([]string{"ok"}, kernel.Options{Form: kernel.UTF16BE, Fold: true})
	if err != nil {
		log.Fatal(err)
	}
	for start, end := range finder.All([]byte("\x00O\x00K\x00,\x00o\x00k")) {
		fmt.Println(start, end)
	}
	// Output:
	// 0 4
	// 6 10
}

func ExampleFinder_Find() {
	finder, err := kernel.Compile([]string{"error", "error 42", "fatal"}, kernel.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var state kernel.State // one for each goroutine, kept from text to text
	for _, line := range []string{"fatal error", "an error 42", "all is well"} {
		fmt.Println(finder.Find(&state, []byte(line), 0))
	}
	// Output:
	// 0 5
	// 3 11
	// -1 -1
}

func ExampleFinder_FindOverlapping() {
	finder, err := kernel.Compile([]string{"ana"}, kernel.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var state kernel.State
	text := []byte("bananas")
	for start, end := finder.Find(&state, text, 0); start >= 0; {
		fmt.Println(start, end)
		start, end = finder.FindOverlapping(&state, text, start, end)
	}
	// Output:
	// 1 4
	// 3 6
}
