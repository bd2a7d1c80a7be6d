package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// prepare makes or finds w's input, and returns how many lines or files w selects there.
func (data *inputs) prepare(w *workload) (want int, err error) {
	if w.input.shape == goSource {
		if w.input.path, err = data.findGoRoot(); err != nil {
			return 0, err
		}
		return w.filesWithNeedle(os.DirFS(w.input.path))
	}
	text, err := data.provide(w.input)
	needles := w.needles
	if err == nil && len(needles) == 0 {
		needles, err = data.writeWords()
	}
	if err != nil {
		return 0, err
	}
	return text.answer(*w, needles), nil
}

// answer returns how many lines w selects, or with -l how many files, by Go's regexp.
func (c contents) answer(w workload, needles []string) int {
	selected := c.matching(w.pattern(needles))
	var starts []bool // without --record, every line starts one
	if w.record != "" {
		starts = c.matching(w.record)
	}
	total, inverted := 0, w.has("-v")
	for _, file := range c.files {
		lines := 0
		for len(file) > 0 {
			length := 1
			for starts != nil && length < len(file) && !starts[file[length]] {
				length++
			}
			if slices.ContainsFunc(file[:length], func(i int32) bool { return selected[i] }) != inverted {
				lines += length
			}
			file = file[length:]
		}
		if w.has("-l") {
			lines = min(lines, 1)
		}
		total += lines
	}
	return total
}

// matching says which lines of the pool match a pattern.
func (c contents) matching(pattern string) []bool {
	oracle, matches := regexp.MustCompile(pattern), make([]bool, len(c.pool))
	for i, line := range c.pool {
		matches[i] = oracle.MatchString(line)
	}
	return matches
}

// pattern returns the needles and w's flags as one pattern for Go's regexp.
func (w workload) pattern(needles []string) string {
	patterns := slices.Clone(needles)
	for i := range patterns {
		if w.has("-F") {
			patterns[i] = regexp.QuoteMeta(patterns[i])
		}
	}
	slices.Sort(patterns) // regexp merges the prefixes of neighbours, which makes a long list quick
	pattern := strings.Join(patterns, "|")
	if w.has("-w") {
		pattern = `(^|[^\pL\pN_])(` + pattern + `)($|[^\pL\pN_])`
	}
	if w.has("-i") {
		pattern = "(?i)" + pattern
	}
	return pattern
}
