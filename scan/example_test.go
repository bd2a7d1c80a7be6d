package scan_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// console is a Sink that prints each line and where its matches are stored.
type console struct{}

func (console) Line(l *scan.Line) error {
	fmt.Printf("%d: %s", l.Number, l.AppendText(nil))
	for m := range l.Matches {
		fmt.Printf("   %q is %d bytes of %v at offset %d\n", m.Text[m.Start:m.End], m.Length, m.Encoding, m.Offset)
	}
	return nil
}

func (console) Match(*scan.Match) error { return nil } // only for the mode Offsets
func (console) Skipped(err error)       { log.Print(err) }
func (console) Flush() error            { return nil }

func Example() {
	searcher, err := scan.New(scan.Options{Patterns: []string{"error"}, IgnoreCase: true, LineNumbers: true})
	if err != nil {
		log.Fatal(err)
	}
	data, _ := decode.UTF16LE.Encode("service started\nERROR: disk full\nservice stopped\n")
	result, err := searcher.Search(scan.Input{Data: data}, console{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Selected, "line selected")
	// Output:
	// 2: ERROR: disk full
	//    "ERROR" is 10 bytes of utf-16le at offset 32
	// 1 line selected
}

func ExampleSearcher_Lines() {
	searcher, err := scan.New(scan.Options{Patterns: []string{`disk \w+`}, Syntax: scan.Extended})
	if err != nil {
		log.Fatal(err)
	}
	data, _ := decode.UTF16BE.Encode("service started\nERROR: disk full\n")
	for line, err := range searcher.Lines(context.Background(), bytes.NewReader(data)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d (%v): %s", line.Number, line.Encoding, line.Text)
	}
	// Output: 2 (utf-16be): ERROR: disk full
}

func ExampleSearcher_Matches() {
	searcher, err := scan.New(scan.Options{Patterns: []string{"ab"}})
	if err != nil {
		log.Fatal(err)
	}
	for m, err := range searcher.Matches(context.Background(), strings.NewReader("😀ab\nab")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("line", m.Line, "byte", m.Offset, "UTF-16 index", m.Index)
	}
	// Output:
	// line 1 byte 4 UTF-16 index 2
	// line 2 byte 7 UTF-16 index 5
}
