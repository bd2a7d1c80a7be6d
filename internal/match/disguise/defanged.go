package disguise

import (
	"bytes"
	"slices"
	"strings"
)

// A fang is a sign in an address, with what reports write for it so that it is no link.
type fang struct{ sign, defanged string }

var fangs = [...]fang{
	{"://", "[://] [:]//"},
	{".", "[.] (.) {.} [dot] (dot)"},
	{"@", "[@] (@) [at] (at)"},
	{":", "[:]"},
}

var refanging = unescaper{marks: "[({xX", undo: fromDefanged}

func fromDefanged(v *view, s []byte, at int32) int {
	if s[0]|0x20 == 'x' {
		switch last := len(v.text) - 1; {
		case last < 0 || v.text[last]|0x20 != 'h' || !hasPrefixFold(s, "xxp"):
			return 0
		case s[2] == 'P':
			v.addString("TT", at)
		default:
			v.addString("tt", at)
		}
		return len("xx")
	}
	for _, fang := range fangs {
		for way := range strings.SplitSeq(fang.defanged, " ") {
			if hasPrefixFold(s, way) {
				v.addString(fang.sign, at)
				return len(way)
			}
		}
	}
	return 0
}

func hasPrefixFold(s []byte, prefix string) bool {
	return len(s) >= len(prefix) && s[0]|0x20 == prefix[0]|0x20 && bytes.EqualFold(s[:len(prefix)], []byte(prefix))
}

// defangedOrNot returns the pattern for an address with any of its parts defanged.
func defangedOrNot(address string, fold bool) string {
	var pattern strings.Builder
	plainFrom := 0
	for at := 0; at < len(address); at++ {
		var sign, others string
		if i := slices.IndexFunc(fangs[:], func(f fang) bool { return strings.HasPrefix(address[at:], f.sign) }); i >= 0 {
			sign, others = fangs[i].sign, strings.ReplaceAll(literal(fangs[i].defanged, false), " ", "|")
		} else if at > 0 && hasPrefixFold([]byte(address[at-1:min(at+3, len(address))]), "http") {
			sign, others = address[at:at+2], "xx"
		} else {
			continue
		}
		pattern.WriteString(literal(address[plainFrom:at], fold) + "(?:" + literal(sign, fold) + "|(?i:" + others + "))")
		plainFrom = at + len(sign)
		at = plainFrom - 1
	}
	return pattern.String() + literal(address[plainFrom:], fold)
}
