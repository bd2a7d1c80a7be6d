// Package magic recognises compression and archive formats by their first
// bytes. Signatures that text could imitate are checked together with the
// header fields behind them.
package magic

import "strings"

// Len is the most bytes that recognition looks at: one tar header.
const Len = 512

// A Verdict says whether the head of an input starts a format.
type Verdict uint8

// The verdicts, from the weakest to the strongest.
const (
	No     Verdict = iota
	Short          // the head agrees as far as it goes
	Likely         // as Short, but an input that ends here was cut off, and is not text
	Yes
)

// A Kind is what every format has: a name, and the ways to know it.
type Kind struct {
	// Name is the name that users know the format by.
	Name string
	// Suffixes are the usual endings of file names, in lower case.
	Suffixes []string
	// Sniff judges up to Len bytes. It is nil for a format with no signature.
	Sniff func(head []byte) Verdict
}

// HasSuffix reports whether suffix is one of the format's, in any case.
func (k *Kind) HasSuffix(suffix string) bool {
	for _, own := range k.Suffixes {
		// Every file is put to this, so one letter rules out most suffixes first.
		if len(own) == len(suffix) && own[1]|0x20 == suffix[1]|0x20 && strings.EqualFold(own, suffix) {
			return true
		}
	}
	return false
}

// starts judges a signature that is followed by fields, need bytes in all.
func starts(head []byte, signature string, need int) Verdict {
	for i := range min(len(head), len(signature)) {
		if head[i] != signature[i] {
			return No
		}
	}
	if len(head) < max(need, len(signature)) {
		return Short
	}
	return Yes
}

func yesIf(ok bool) Verdict {
	if ok {
		return Yes
	}
	return No
}
