package decode_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/u16find/u16find/decode"
)

func ExampleDetect() {
	wide, _ := decode.UTF16BE.Encode("Копирование завершено\r\n")
	fmt.Println(decode.Detect(wide))
	fmt.Println(decode.Detect([]byte("\xCA\xEE\xEF\xE8\xF0\xEE\xE2\xE0\xED\xE8\xE5 \xE7\xE0\xE2\xE5\xF0\xF8\xE5\xED\xEE\r\n")))
	fmt.Println(decode.Detect([]byte("\x7FELF\x02\x01\x01\x00\x00\x00")))
	// Output:
	// utf-16be
	// windows-1251
	// binary
}

// A log in UTF-16, to which another program has appended a line in a code page.
func ExampleNewReader() {
	data, _ := decode.UTF16LE.Encode("\uFEFFSicherung gestartet\n")
	data = append(data, "Die Datei ist zu gro\xDF f\xFCr das Ziel\n"...)

	if _, err := io.Copy(os.Stdout, decode.NewReader(bytes.NewReader(data))); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Sicherung gestartet
	// Die Datei ist zu groß für das Ziel
}
