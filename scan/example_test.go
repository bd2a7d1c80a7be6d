package scan_test

import (
	"fmt"
	"log"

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
