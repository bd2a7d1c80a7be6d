package scan

import (
	"reflect"
	"slices"
	"testing"

	"github.com/u16find/u16find/decode"
)

// notOffered lists the fields of the query that select nothing by themselves.
var notOffered = []string{
	"Sources",                                             // which typed needle each pattern stands for
	"Fixed", "NoUnicode", "DotAll", "BanNUL", "Templates", // for standing in for ripgrep
	"AlsoPerl", "BinaryHead", "BinaryBuffer", "HeedsBOM", "ReplacesInvalid", // likewise
	"FromStart", "Contiguous", "ContextSpans", "Unmended", // likewise
	"GNUEscapes",                                                                                 // for standing in for grep
	"Lenient",                                                                                    // for the command's exit status
	"BinaryNULs",                                                                                 // follows from Binary
	"Spans", "LongLine", "WideStrings", "Needles", "EachNeedle", "Lossless", "Unnamed", "Groups", // what a printer needs
}

// A field that is added to the command's query must get an option here, or a reason above.
func TestOptionsReachTheWholeQuery(t *testing.T) {
	words := []string{"a"}
	full := Options{
		Patterns: words, Syntax: Perl, IgnoreCase: true, Loose: true, Word: true, WholeLine: true, Multiline: true, Also: InHex, Algorithm: 1,
		Mode: Offsets, MaxCount: 1, LineNumbers: true, Indexes: true, Invert: true, Before: 1, After: 1, OnlyMatches: true, Readable: true,
		And: words, Not: words, Record: "a", Replacement: new("a"), Overlap: true,
		Encoding: decode.UTF8, Fallback: decode.Raw, Pages: []decode.Encoding{decode.Windows1252}, Binary: BinarySkip,
		Strings: true, Bytes: true, NullData: true, KeepCR: true, Plain8: true, Stored: true, IgnoreBOM: true, MaxLine: 1, BlockSize: 1,
	}
	if unset := zeroFields(reflect.ValueOf(full)); unset != nil {
		t.Errorf("this test does not set %v", unset)
	}
	full.Stored = false // it turns Render off
	for _, name := range zeroFields(reflect.ValueOf(full.query())) {
		if !slices.Contains(notOffered, name) {
			t.Errorf("no option sets the query's %s", name)
		}
	}
}

func zeroFields(v reflect.Value) (names []string) {
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported():
		case value.Kind() == reflect.Struct:
			names = append(names, zeroFields(value)...)
		case value.IsZero():
			names = append(names, field.Name)
		}
	}
	return names
}
