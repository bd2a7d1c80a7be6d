package office

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// A transcript lists the events of a parse.
type transcript struct{ events strings.Builder }

func (t *transcript) start(e element) error {
	fmt.Fprintf(&t.events, "\x00%d %s %s\x00", e.vocabulary, e.local, e.get("a"))
	return nil
}

func (t *transcript) text(data []byte) error {
	t.events.Write(data)
	return nil
}

func (t *transcript) end() error {
	t.events.WriteString("\x00end\x00")
	return nil
}

// standardTranscript fails on all but sound XML of the kind that Office documents may have.
func standardTranscript(data []byte) (string, error) {
	var t transcript
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			var value string
			for _, a := range token.Attr {
				if a.Name.Local == "a" && a.Name.Space != "xmlns" {
					value = a.Value
					break
				}
			}
			fmt.Fprintf(&t.events, "\x00%d %s %s\x00", vocabularyOf(token.Name.Space), token.Name.Local, value)
			if strings.Contains(fmt.Sprint(token.Name.Local, token.Attr), ":a") || strings.Contains(token.Name.Local, ":") {
				return "", errors.ErrUnsupported // a colon at the edge of a name
			}
		case xml.EndElement:
			t.events.WriteString("\x00end\x00")
		case xml.CharData:
			t.events.Write(token)
		case xml.Directive:
			return "", errors.ErrUnsupported
		}
		if errors.Is(err, io.EOF) {
			return t.events.String(), nil
		} else if err != nil {
			return "", err
		}
	}
}

func FuzzParserAgreesWithTheStandardOne(f *testing.F) {
	for _, seed := range []string{
		`<?xml version="1.0" encoding="utf-8"?><!-- a > b --><r a='x"&gt;>' />`,
		`<r ` + wordSpace + `><w:p w:a = "1"><w:p xmlns:w="other">a&amp;&#x44f;&#1103;</w:p ><w:p/></w:p><![CDATA[<&amp;>]]></r>`,
		`<r ` + sheetSpace + "><c\n\txmlns=\"\" ba=\"2\"/><c/><?pi > ?></r>",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got transcript
		whole, err := parse(bytes.NewReader(data), &got)
		want, standardErr := standardTranscript(data)
		// Line ends are left to the handlers, and text after the root is none.
		if standardErr != nil || bytes.ContainsAny(data, "\r\uFEFF") || !bytes.HasSuffix(data, []byte(">")) || errors.Is(err, errEncoding) {
			return
		}
		if !whole || !strings.HasPrefix(want, got.events.String()) || strings.Contains(want[got.events.Len():], "\x00") {
			t.Errorf("got %q and %v, want %q", got.events.String(), err, want)
		}
	})
}
