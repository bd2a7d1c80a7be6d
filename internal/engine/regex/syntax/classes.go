package syntax

import (
	"sync"
	"unicode"
)

// The sets behind \w and \W, built on first use. Sharing them lets later
// stages recognise a repeated one by its address.
var word struct {
	once            sync.Once
	inside, outside Set
}

// Word returns the word characters: glibc's letters and digits, and '_'.
func Word() Set {
	word.once.Do(func() {
		word.inside = alphanumeric().Union(Single('_'))
		word.outside = word.inside.negate()
	})
	return word.inside
}

// ASCIIWord returns the word characters of the C locale.
func ASCIIWord() Set { return Set{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}} }

func notWord() Set {
	Word()
	return word.outside
}

// IsWord reports whether r is in Word.
func IsWord(r rune) bool {
	if r <= unicode.MaxASCII {
		return r == '_' || isDigit(r) || isLetter(r)
	}
	return Word().Contains(r)
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func digits() Set { return Set{{'0', '9'}} }

func alphanumeric() Set {
	return fromTables(unicode.Nl, unicode.Other_Uppercase, unicode.Other_Lowercase, unicode.Nd, unicode.Other_Alphabetic, unicode.L)
}

// blanks leaves out the no-break spaces, as glibc does.
func blanks() Set {
	return Set{{'\t', '\t'}, {' ', ' '}, {0x1680, 0x1680}, {0x2000, 0x2006}, {0x2008, 0x200A}, {0x205F, 0x205F}, {0x3000, 0x3000}}
}

func spaces() Set { return blanks().Union(Set{{'\n', '\r'}, {0x2028, 0x2029}}) }

func printable() Set {
	return fromTables(unicode.Co, unicode.Cf, unicode.Zs, unicode.N, unicode.P, unicode.S, unicode.M, unicode.L)
}

// posixClass returns the class [:name:] of glibc's C.UTF-8, or nil if there is
// none.
func posixClass(name string, fold bool) Set {
	if fold && (name == "upper" || name == "lower") {
		name = "alpha"
	}
	switch name {
	case "alnum":
		return alphanumeric()
	case "alpha":
		return alphanumeric().Minus(digits())
	case "blank":
		return blanks()
	case "cntrl":
		return Set{{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x2029}}
	case "digit":
		return digits()
	case "graph":
		return printable().Minus(spaces())
	case "lower":
		// The title-case digraphs have an upper case, so they count as both.
		return fromTables(unicode.Other_Lowercase, unicode.Ll).Union(Set{{0x1C5, 0x1C5}, {0x1C8, 0x1C8}, {0x1CB, 0x1CB}, {0x1F2, 0x1F2}})
	case "print":
		return printable()
	case "punct":
		return printable().Minus(spaces().Union(alphanumeric()))
	case "space":
		return spaces()
	case "upper":
		return fromTables(unicode.Lt, unicode.Other_Uppercase, unicode.Lu)
	case "xdigit":
		return Set{{'0', '9'}, {'A', 'F'}, {'a', 'f'}}
	}
	return nil
}

// perlClass returns the class that a backslash and letter name, or nil.
func perlClass(letter rune) Set {
	switch letter {
	case 'd':
		return digits()
	case 'h':
		return blanks().Union(Set{{0xA0, 0xA0}, {0x180E, 0x180E}, {0x2007, 0x2007}, {0x202F, 0x202F}})
	case 's':
		return Set{{'\t', '\r'}, {' ', ' '}}
	case 'v':
		return Set{{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}}
	case 'w':
		return Word()
	case 'W':
		return notWord()
	case 'D', 'H', 'S', 'V':
		return perlClass(unicode.ToLower(letter)).negate()
	}
	return nil
}
