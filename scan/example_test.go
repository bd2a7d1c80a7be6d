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

// Whole entries of a log are selected, however many lines they have.
func ExampleOptions_records() {
	searcher, err := scan.New(scan.Options{Patterns: []string{"ERROR"}, And: []string{"timeout"}, Not: []string{"retried"}, Record: `^[0-9]{2}:`})
	if err != nil {
		log.Fatal(err)
	}
	const entries = "09:00 ERROR\n  timeout, retried\n09:05 ERROR\n  timeout\n09:10 INFO\n  timeout\n"
	for line, err := range searcher.Lines(context.Background(), strings.NewReader(entries)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d:%s", line.Number, line.Text)
	}
	// Output:
	// 3:09:05 ERROR
	// 4:  timeout
}

// A template takes the groups out of each match.
func ExampleOptions_groups() {
	searcher, err := scan.New(scan.Options{Patterns: []string{`(?<user>\w+)@(\w+)`}, Syntax: scan.Perl, Replacement: new("${user} on $2")})
	if err != nil {
		log.Fatal(err)
	}
	data, _ := decode.UTF16LE.Encode("logins: root@db1, backup@db2\r\n")
	for line, err := range searcher.Lines(context.Background(), bytes.NewReader(data)) {
		if err != nil {
			log.Fatal(err)
		}
		for _, m := range line.Matches {
			fmt.Printf("%s\n", m.Replacement)
		}
	}
	// Output:
	// root on db1
	// backup on db2
}

// Text that reads the same matches, and is reported as it stands.
func ExampleOptions_loose() {
	searcher, err := scan.New(scan.Options{Patterns: []string{"strasse", "lodz"}, Loose: true, Word: true})
	if err != nil {
		log.Fatal(err)
	}
	data, _ := decode.UTF16LE.Encode("Straßen\nDie Straße nach Łódź\n")
	for line, err := range searcher.Lines(context.Background(), bytes.NewReader(data)) {
		if err != nil {
			log.Fatal(err)
		}
		for _, m := range line.Matches {
			fmt.Printf("%d: %s\n", line.Number, line.Text[m.Start:m.End])
		}
	}
	// Output:
	// 2: Straße
	// 2: Łódź
}

func ExampleSpellings() {
	searcher, err := scan.New(scan.Options{Patterns: []string{"secret key"}, Also: scan.InBase64 | scan.InEscapes})
	if err != nil {
		log.Fatal(err)
	}
	for line, err := range searcher.Lines(context.Background(), strings.NewReader("?q=secret%20key\n?q=other\nc2VjcmV0IGtleQ==\n")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(line.Text)
	}
	// Output:
	// ?q=secret%20key
	// c2VjcmV0IGtleQ==
}
