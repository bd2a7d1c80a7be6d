package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ripgrep's advice, which follows some causes.
const (
	pcre2Hint     = "\n\nConsider enabling PCRE2 with the --pcre2 flag, which can handle backreferences\nand look-around."
	multilineHint = "\n\nConsider enabling multiline mode with the --multiline flag (or -U for short).\n" +
		"When multiline mode is enabled, new line characters can be matched."
	textHint = "\n\nConsider enabling text mode with the --text flag (or -a for short). Otherwise,\n" +
		"binary detection is enabled and matching a NUL byte is impossible."
)

// A span is a part of a pattern, in bytes.
type span struct{ start, end int }

// RustError is a fault in the patterns, with the message that ripgrep gives for it.
type RustError struct {
	cause   string
	pattern string
	spans   []span // in rising order; nil if no part of the pattern is to blame
}

func (e *RustError) Error() string {
	if e.spans == nil {
		return e.cause
	}
	lines := strings.Split(e.pattern, "\n")
	marks := make([]string, len(lines))
	var long string
	for _, s := range e.spans {
		line, column := e.place(s.start)
		if lastLine, end := e.place(s.end); lastLine == line {
			marks[line] += strings.Repeat(" ", max(0, column-len(marks[line]))) + strings.Repeat("^", max(1, end-column))
		} else {
			long += fmt.Sprintf("on line %d (column %d) through line %d (column %d)\n", line+1, column+1, lastLine+1, end)
		}
	}
	var shown strings.Builder
	margin, rule := "    ", ""
	for i, line := range lines {
		if len(lines) > 1 {
			margin, rule = fmt.Sprintf("%*d: ", len(strconv.Itoa(len(lines))), i+1), strings.Repeat("~", 79)+"\n"
		}
		shown.WriteString(margin + line + "\n")
		if marks[i] != "" {
			shown.WriteString(strings.Repeat(" ", len(margin)) + marks[i] + "\n")
		}
	}
	return "regex parse error:\n" + rule + shown.String() + rule + long + "error: " + e.cause
}

// place returns the lines before an offset, and the characters before it in its own.
func (e *RustError) place(offset int) (line, column int) {
	before := e.pattern[:offset]
	return strings.Count(before, "\n"), utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}
