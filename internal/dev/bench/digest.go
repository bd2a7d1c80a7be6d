package main

import (
	"bytes"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// A digest stands for an answer. It leaves out what greps print differently:
// the order of the lines (ripgrep's files come in any), line endings, colours and
// the separators between groups.
type digest struct {
	lines int
	sum   uint64
}

func digestOf(output []byte, flags []string) digest {
	var essence func(dst, line []byte) []byte
	switch {
	case slices.Contains(flags, "--json"):
		essence = appendMatchFields
	case slices.Contains(flags, "--color=always"):
		essence = appendUncoloured
	default:
		essence = func(dst, line []byte) []byte { return append(dst, line...) }
	}
	var d digest
	var kept []byte
	for line := range bytes.Lines(output) {
		kept = bytes.TrimRight(essence(kept[:0], line), "\r\n")
		if len(kept) > 0 && string(kept) != "--" {
			d.lines++
			d.sum += xxhash.Sum64(kept)
		}
	}
	return d
}

// appendUncoloured appends line without the sequences that set a colour or clear the line.
func appendUncoloured(dst, line []byte) []byte {
	for {
		text, rest, _ := bytes.Cut(line, []byte("\x1b["))
		dst = append(dst, text...)
		end := bytes.IndexAny(rest, "mK")
		if end < 0 {
			return dst
		}
		line = rest[end+1:]
	}
}

// appendMatchFields appends the path, the line number and the spans of a JSON
// record of a match, and nothing of any other. Parsing the records in full would
// take longer than all the searches.
func appendMatchFields(dst, record []byte) []byte {
	if !bytes.HasPrefix(record, []byte(`{"type":"match"`)) {
		return dst
	}
	for _, key := range []string{`"path":{"text":`, `"line_number":`, `"start":`, `"end":`} {
		for rest := record; ; {
			_, rest, _ = bytes.Cut(rest, []byte(key))
			end := bytes.IndexAny(rest, ",}")
			if end < 0 {
				break
			}
			dst = append(append(dst, rest[:end]...), ' ')
		}
	}
	return dst
}
