package cli_test

import (
	"slices"
	"strings"
)

func (d dice) patterns(q *query) {
	count := 1
	if q.syntax != "-P" && !q.shortensWords() && d.oneIn(3) { // GNU takes only one Perl pattern
		count += 1 + d.IntN(1+d.IntN(12))
	}
	letters := slices.DeleteFunc(slices.Clone(q.letters), func(s string) bool { return s == "\n" })
	for range count {
		var pattern string
		switch {
		case d.oneIn(30):
		case q.syntax == "-F":
			pattern = d.word(letters, 1+d.IntN(1+d.IntN(5)))
		default:
			pattern = d.regexp(q, letters)
		}
		// With -w, GNU overlooks the end of one fixed match when it judges the start of the next.
		if q.has("-w") && q.showsMatches() && q.syntax == "-F" {
			pattern = strings.TrimLeft(pattern, " -.😀\r")
			if q.locale == "C" {
				pattern = strings.TrimLeft(pattern, " -.\r\uFFFDéÉ") // U+FFFD stands for any stray byte
			}
		}
		// And it finds some empty matches inside characters, and misses others.
		if q.has("-w") && pattern == "" && (count > 1 || slices.Contains(letters, "😀")) {
			pattern = "a"
		}
		q.patterns = append(q.patterns, pattern)
	}
	switch {
	case d.oneIn(100):
		q.patterns, q.args = nil, append(q.args, "-f", "/dev/null")
		if strings.Contains(q.colors, "rv") { // GNU takes no patterns for an empty one, with -v reversed
			q.colors = ""
		}
	case d.oneIn(4):
		q.args = append(q.args, "-e", strings.Join(q.patterns, "\n"))
	default:
		for _, pattern := range q.patterns {
			q.args = append(q.args, "-e", pattern)
		}
	}
}

// shortensWords reports whether GNU may look for a shorter match that is a whole
// word, which goes wrong after a line's first match. All matches must then be of one length.
func (q *query) shortensWords() bool {
	return q.has("-w") && q.showsMatches() && (q.syntax == "-G" || q.syntax == "-E")
}

// A grammar draws regular expressions.
type grammar struct {
	dice
	syntax         string
	atoms, anchors []string
	repeats        []string
}

func (d dice) regexp(q *query, letters []string) string {
	g := grammar{dice: d, syntax: q.syntax, anchors: []string{`\b`, `\B`, `\<`, `\>`}, repeats: []string{"*", "+", "?", "{2}", "{1,2}", "{0,3}", "{2,}"}}
	g.atoms = slices.Concat(letters, letters, []string{`\.`, "[ab]", "[^a]", "[a-c1]", "[^ -]", `\w`, `\s`, "[[:upper:]]", "[[:punct:]]", "[^[:alpha:]]"})
	if q.syntax == "-P" {
		g.atoms = append(g.atoms, `\d`, `\h`, `\x61`, `\p{Lu}`, "(?i:a)")
		g.atoms = slices.DeleteFunc(g.atoms, func(s string) bool { return s == "[[:punct:]]" }) // only ASCII in GNU's
		if q.has("-i") {                                                                        // whether these fold depends on the versions of grep and PCRE2
			g.atoms = slices.DeleteFunc(g.atoms, func(s string) bool { return s == "[[:upper:]]" || s == `\p{Lu}` })
		}
		// Given a letter to look ahead for, PCRE2 can insist on two of it.
		g.anchors = []string{`\b`, `\B`, "(?<=a)", "(?<!b)", "(?=[ab])", "(?! )"}
		g.repeats = append(g.repeats, "*?", "+?", "??", "*+", "++")
	} else {
		g.atoms = append(g.atoms, `\W`, `\S`)
	}
	depth := d.IntN(3)
	if q.large { // GNU takes quadratic time over long lines
		depth, g.repeats = 0, []string{"?", "{2}", "{1,2}"}
	}
	if q.shortensWords() {
		depth, g.repeats = 0, []string{"{2}"}
	}
	for {
		pattern, nullable := g.branch(depth)
		if d.oneIn(12) {
			pattern = g.operator("(") + d.pick(g.atoms...) + g.operator(")") + pattern + `\1`
			nullable = false
		}
		pattern = d.pick("", "", "", "", "^") + pattern + d.pick("", "", "", "", "$")
		// With -w, GNU finds only some of the empty matches.
		if !nullable || !q.has("-w") || q.syntax == "-P" {
			return pattern
		}
	}
}

// operator spells an operator of extended syntax in the grammar's own.
func (g grammar) operator(extended string) string {
	if g.syntax != "-G" || extended == "*" {
		return extended
	}
	return `\` + strings.Replace(extended, "}", `\}`, 1)
}

// branch returns a sequence, and whether it can match the empty string.
func (g grammar) branch(depth int) (pattern string, nullable bool) {
	nullable = true
	for range 1 + g.IntN(3) {
		if g.oneIn(10) {
			pattern += g.pick(g.anchors...)
		}
		item, empty := g.pick(g.atoms...), false
		repeated := g.oneIn(3)
		if depth > 0 && g.oneIn(3) {
			inner := g
			if repeated && g.syntax != "-P" { // glibc loses track of anchors in a repetition
				inner.anchors = []string{""}
			}
			item, empty = inner.branch(depth - 1)
			for g.oneIn(2) {
				other, otherEmpty := inner.branch(depth - 1)
				item, empty = item+g.operator("|")+other, empty || otherEmpty
			}
			item = g.operator("(") + item + g.operator(")")
		}
		if repeated {
			repeat := g.pick(g.repeats...)
			empty = empty || item != "ab" && (repeat[0] == '*' || repeat[0] == '?' || repeat == "{0,3}")
			item += g.operator(repeat)
		}
		pattern, nullable = pattern+item, nullable && empty
	}
	return pattern, nullable
}
