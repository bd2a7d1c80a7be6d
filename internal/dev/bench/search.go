package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What a search is drawn from. An entry that stands twice is twice as likely.
var (
	drawnKinds     = []string{"logs", "logs", "english", "russian", "chinese"}
	drawnEncodings = []string{"utf-16le", "utf-8"}
	drawnModes     = []string{"-c", "-c", "", "", "-n", "-n", "-o", "-v", "-c -v", "-n -C2", "--color=always", "--json", "-L"}
	drawnCounts    = []int{2, 3, 5, 10, 30, 100, 300} // of the needles in a list

	// In a form, {A} and {B} stand for words of the text. Each matches the same span
	// whether the longest alternative wins, as in grep, or the first, as in ripgrep.
	drawnForms = []string{
		`{A}.*{B}`, `{A}.{0,20}{B}`, `{A}.*{B}|{B}.*{A}`, `^.{0,30}{A}`, `{A}\w*`, `\w+ ?{A}`, `\b{A}\b`,
		`({A}|{B}) ?\w+`, `{A}[ ,.:=]`, `\w{10,}`,
	}
	drawnPerlForms = []string{`\p{Lu}\p{Ll}+`, `\p{L}{8,13}`, `{A}.*?{B}`, `(?:{A}|{B})[ ,]+\w`}
	drawnLogForms  = []string{
		`[0-9]{1,3}(\.[0-9]{1,3}){3}`, `0x[0-9a-f]+`, `[0-9]{2}:[0-9]{2}:00`, `{A}.[0-9]+`,
		`^[0-9-]+ [0-9:,.]+ (WARN|ERROR) .*{A}`,
	}
)

// A search is one drawn at random.
type search struct {
	input    subject
	flags    string // as grep spells them
	patterns []string
}

// drawSearches returns the same searches for the same seed and text. They take
// the encodings in turn.
func drawSearches(seed uint64, count int, pools map[string][]string) []search {
	rng := rand.New(rand.NewPCG(seed, 3))
	searches := make([]search, count)
	for i := range searches {
		in := subject{kind: oneOf(rng, drawnKinds), encoding: drawnEncodings[i%len(drawnEncodings)]}
		in.shape = oneOf(rng, []shape{largeFile, manyFiles})
		syntax, patterns := drawPatterns(rng, in.kind, pools[in.kind])
		searches[i] = search{input: in, flags: strings.TrimSpace(syntax + " " + oneOf(rng, drawnModes)), patterns: patterns}
	}
	return searches
}

// drawPatterns returns patterns for a kind of text, and the flags that say how to read them.
func drawPatterns(rng *rand.Rand, kind string, pool []string) (flags string, patterns []string) {
	word := func() string { return drawWord(rng, pool) }
	switch rng.IntN(8) {
	case 0:
		return "-F", []string{word()}
	case 1: // a phrase, which may be nowhere
		return oneOf(rng, []string{"-F", "-F -i"}), []string{word() + " " + word()}
	case 2:
		return "-F -i", []string{strings.ToLower(word())}
	case 3:
		return "-F -w", []string{word()}
	case 4:
		for range oneOf(rng, drawnCounts) {
			patterns = append(patterns, word())
		}
		// With the longest first, ripgrep prefers the same needle as grep.
		slices.SortFunc(patterns, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
		return oneOf(rng, []string{"-F", "-F -i", "-F -w"}), slices.Compact(patterns)
	}
	flags, forms := oneOf(rng, []string{"-E", "-E", "-E", "-E -i", "-P"}), drawnForms
	switch {
	case flags == "-P":
		forms = drawnPerlForms
	case kind == "logs":
		forms = slices.Concat(forms, drawnLogForms)
	}
	words := strings.NewReplacer("{A}", regexp.QuoteMeta(word()), "{B}", regexp.QuoteMeta(word()))
	return flags, []string{words.Replace(oneOf(rng, forms))}
}

// drawWord returns a word of three letters or more from some line. Chinese has
// no spaces, so there it is two to four characters in a row.
func drawWord(rng *rand.Rand, pool []string) string {
	for range 1000 {
		words := strings.FieldsFunc(oneOf(rng, pool), func(r rune) bool { return !unicode.IsLetter(r) })
		words = slices.DeleteFunc(words, func(word string) bool { return utf8.RuneCountInString(word) < 3 })
		if len(words) == 0 {
			continue
		}
		word := []rune(oneOf(rng, words))
		if unicode.Is(unicode.Han, word[0]) {
			length := min(2+rng.IntN(3), len(word))
			word = word[rng.IntN(len(word)-length+1):][:length]
		}
		return string(word)
	}
	return "nothing" // the text has next to no words
}

// args returns the arguments in grep's spelling.
func (s search) args() []string {
	args := strings.Fields(s.flags)
	for _, pattern := range s.patterns {
		args = append(args, "-e", pattern)
	}
	if s.input.shape == manyFiles {
		args = append(args, "-r")
	}
	return append(args, s.input.name())
}

// String describes the search in Markdown that can stand in a table.
func (s search) String() string {
	what := fmt.Sprintf("`%s '%s'`", s.flags, strings.ReplaceAll(s.patterns[0], "|", `\|`))
	if len(s.patterns) > 1 {
		what = fmt.Sprintf("`%s` with %d words", s.flags, len(s.patterns))
	}
	files := "one file"
	if s.input.shape == manyFiles {
		files = "many files"
	}
	return fmt.Sprintf("%s in %s, %s", what, s.input.kind, files)
}
