package syntax

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

//go:generate go run ../../../dev/gen/properties properties.txt

// properties is searched as it stands, so that it costs nothing until a pattern
// names one. Its header describes it.
//
//go:embed properties.txt
var properties string

// property returns the class \p{name}, or nil. Names are compared loosely, as
// PCRE2 does.
func property(name string) Set {
	kind, value, qualified := strings.Cut(strings.Replace(loosen(name), ":", "=", 1), "=")
	switch {
	case !qualified:
		return unqualifiedProperty(kind)
	case kind == "sc" || kind == "script":
		return script(value, false)
	case kind == "scx" || kind == "scriptextensions":
		return script(value, true)
	case kind == "bc" || kind == "bidiclass":
		return listedProperty("bc=" + value)
	}
	return nil
}

func unqualifiedProperty(name string) Set {
	switch name {
	case "any":
		return Set(nil).negate()
	case "ascii":
		return ascii()
	case "l&":
		return fromTables(unicode.LC)
	case "xan":
		return fromTables(unicode.N, unicode.L)
	case "xsp", "xps":
		return perlClass('h').Union(perlClass('v'))
	case "xuc":
		return Set{{'$', '$'}, {'@', '@'}, {'`', '`'}, {0xA0, 0xD7FF}, {0xE000, unicode.MaxRune}}
	case "xwd":
		return fromTables(unicode.N, unicode.L).Union(Single('_'))
	}
	for category, table := range unicode.Categories {
		if strings.EqualFold(category, name) {
			return fromTables(table).Minus(nil)
		}
	}
	if set := script(name, true); set != nil {
		return set
	}
	if class, found := strings.CutPrefix(name, "bidi"); found {
		if set := listedProperty("bc=" + class); set != nil {
			return set
		}
	}
	return listedProperty(name)
}

// script returns the characters of a script, or nil. If extended, those that it
// shares with a few others are among them, as ー is for Katakana.
func script(name string, extended bool) Set {
	if name == "unknown" || name == "zzzz" {
		return fromTables(slices.Collect(maps.Values(unicode.Scripts))...).negate()
	}
	table, ranges, found := lookUp("scx=" + name)
	switch {
	case !found:
		return nil
	case extended:
		return fromTables(unicode.Scripts[table]).Union(ranges)
	}
	return fromTables(unicode.Scripts[table])
}

func listedProperty(name string) Set {
	table, ranges, found := lookUp(name)
	switch {
	case !found:
		return nil
	case table != "":
		return fromTables(unicode.Properties[table])
	}
	return ranges.Minus(nil)
}

// lookUp returns the fields of a line of properties.
func lookUp(name string) (table string, ranges Set, found bool) {
	_, rest, found := strings.Cut(properties, ","+name+",")
	if !found || strings.Contains(name, ",") {
		return "", nil, false
	}
	line, _, _ := strings.Cut(rest, "\n")
	fields := strings.Split(line, "\t")
	next := rune(0)
	for i, number := range strings.Fields(fields[2]) {
		length, _ := strconv.ParseInt(number, 36, 32)
		if i%2 == 1 {
			ranges = append(ranges, Range{next, next + rune(length) - 1})
		}
		next += rune(length)
	}
	return fields[1], ranges, true
}

func loosen(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
