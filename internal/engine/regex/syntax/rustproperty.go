package syntax

import (
	"cmp"
	"strings"
	"unicode"
)

// rustProperty returns the class \p{name} as Rust reads it, or else why there is none.
// Unlike in PCRE2, a script's name alone leaves out its extensions.
func rustProperty(name string) (class Set, cause string) {
	const notFound = "Unicode property not found"
	kind, value, qualified := strings.Cut(strings.NewReplacer("!=", "=", ":", "=").Replace(name), "=")
	kind, value = loosenForRust(kind), loosenForRust(value)
	if !qualified {
		for _, find := range [...]func(string) Set{category, listedProperty, func(name string) Set { return script(name, false) }} {
			if class = find(kind); class != nil {
				return class.Minus(nil), ""
			}
		}
		return nil, notFound
	}
	switch kind {
	case "gc", "generalcategory":
		class = category(value)
	case "sc", "script":
		class = script(value, false)
	case "scx", "scriptextensions":
		class = script(value, true)
	case "gcb", "graphemeclusterbreak":
		short := map[string]string{"cn": "control", "ex": "extend", "pp": "prepend", "ri": "regionalindicator", "sm": "spacingmark"}
		class = listedProperty("gcb=" + cmp.Or(short[value], value))
	case "age", "wb", "wordbreak", "sb", "sentencebreak":
		return nil, "the Unicode properties Age, Word_Break and Sentence_Break are not supported"
	default:
		return nil, notFound
	}
	if class == nil {
		return nil, "Unicode property value not found"
	}
	return class.Minus(nil), ""
}

// loosenForRust also drops the "is" of a name like IsGreek.
func loosenForRust(name string) string {
	if len(name) >= 2 && strings.EqualFold(name[:2], "is") && loosen(name) != "isc" {
		name = name[2:]
	}
	return loosen(name)
}

// category returns a general category, given any of its names, or nil.
func category(name string) Set {
	switch name {
	case "any":
		return Everything()
	case "ascii":
		return ascii()
	case "assigned":
		return fromTables(unicode.Cn).negate()
	}
	for long, short := range unicode.CategoryAliases {
		if loosen(long) == name || loosen(short) == name {
			return fromTables(unicode.Categories[short])
		}
	}
	return nil
}
