package decode_test

import (
	"fmt"

	"github.com/u16find/u16find/decode"
)

// A log in UTF-8, to which another program has appended UTF-16 with no BOM.
func ExampleSplitter_Split() {
	appended, _ := decode.UTF16LE.Encode("Копирование завершено\r\n")
	data := append([]byte("backup started at noon\n"), appended...)

	var splitter decode.Splitter
	runs, _ := splitter.Split(nil, data, decode.State{}, len(data), decode.EOF)
	for _, run := range runs {
		text := run.Encoding.AppendUTF8(nil, data[run.Offset:][:run.Len])
		fmt.Printf("%d %v %q\n", run.Offset, run.Encoding, text)
	}
	// Output:
	// 0 utf-8 "backup started at noon\n"
	// 23 utf-16le "Копирование завершено\r\n"
}
