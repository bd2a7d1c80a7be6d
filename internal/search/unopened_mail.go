package search

import (
	"bytes"
	"io"
	"slices"
	"strings"
)

// firstMailFields are the fields that start a saved message, besides the "X-" ones.
var firstMailFields = [...]string{
	"Received", "Return-Path", "Delivered-To", "From", "To", "Subject", "Date", "Message-ID", "MIME-Version", "Content-Type",
	"Reply-To", "Sender", "Envelope-To", "DKIM-Signature", "Authentication-Results", "ARC-Seal",
}

// startsMail reports whether head starts a message or an mbox: with a field that
// mail has, and then another field.
func startsMail(head []byte) bool {
	name := fieldName(head)
	isField := func(field string) bool { return len(field) == len(name) && strings.EqualFold(field, string(name)) }
	if !hasPrefix(head, "From ") && !hasPrefix(name, "X-") && (name == nil || !slices.ContainsFunc(firstMailFields[:], isField)) {
		return false
	}
	for {
		_, head, _ = bytes.Cut(head, []byte("\n"))
		if len(head) == 0 || head[0] != ' ' && head[0] != '\t' {
			return bytes.IndexByte(head, '\n') < 0 || fieldName(head) != nil
		}
	}
}

// fieldName returns what comes before the colon, if line starts as a field does.
func fieldName(line []byte) []byte {
	for i, c := range line {
		if c|0x20-'a' >= 26 && c != '-' && c-'0' >= 10 {
			if c == ':' && i > 0 {
				return line[:i]
			}
			break
		}
	}
	return nil
}

// An encodedParts is written mail, and notes whether any part of it is encoded.
type encodedParts struct {
	line  []byte // the start of the current one
	found bool
}

func (e *encodedParts) Write(p []byte) (int, error) {
	const field, kept = "content-transfer-encoding:", 64
	for line := range bytes.Lines(p) {
		if e.found {
			break
		}
		e.line = append(e.line, line[:min(len(line), kept-len(e.line))]...)
		if len(e.line) > len(field) && bytes.EqualFold(e.line[:len(field)], []byte(field)) {
			value := bytes.ToLower(e.line[len(field):])
			e.found = bytes.Contains(value, []byte("base64")) || bytes.Contains(value, []byte("quoted-printable"))
		}
		if line[len(line)-1] == '\n' {
			e.line = e.line[:0]
		}
	}
	return len(p), nil
}

// hasEncodedParts reads mail as far as its first encoded part.
func hasEncodedParts(r io.Reader) bool {
	const step = 32 << 10
	var parts encodedParts
	for err := error(nil); err == nil && !parts.found; {
		_, err = io.CopyN(&parts, r, step) // the search has reported any error
	}
	return parts.found
}
