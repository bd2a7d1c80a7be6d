package print

import "strings"

// Colors holds the SGR parameters of GREP_COLORS. The zero value is no colour.
type Colors struct {
	selectedMatch, contextMatch string
	selectedLine, contextLine   string
	name, number, offset        string
	separator                   string
	reverse                     bool // with -v, swap the two line colours
	noErase                     bool // do not clear to the end of the line
}

// ParseColors returns grep's default colours, changed by the values of
// GREP_COLOR and GREP_COLORS. Like grep it stops quietly at a malformed entry.
// It also reports whether the deprecated GREP_COLOR has any effect.
func ParseColors(legacy, spec string) (c Colors, usesLegacy bool) {
	c = Colors{selectedMatch: "01;31", contextMatch: "01;31", name: "35", number: "32", offset: "32", separator: "36"}
	isSGR := func(s string) bool { return strings.Trim(s, "0123456789;") == "" }
	legacySelected := legacy != "" && isSGR(legacy)
	legacyContext := legacySelected
	if legacySelected {
		c.selectedMatch, c.contextMatch = legacy, legacy
	}
	for entry := range strings.SplitSeq(spec, ":") {
		key, value, assigns := strings.Cut(entry, "=")
		if !isSGR(value) || assigns && key == "" {
			break
		}
		c.reverse, c.noErase = c.reverse || key == "rv", c.noErase || key == "ne"
		if !assigns {
			if key == "mt" { // with no value, it still makes the two match colours one
				c.contextMatch, legacyContext = c.selectedMatch, legacySelected
			}
			continue
		}
		if key == "mt" || key == "ms" {
			c.selectedMatch, legacySelected = value, false
		}
		if key == "mt" || key == "mc" {
			c.contextMatch, legacyContext = value, false
		}
		if field := map[string]*string{
			"sl": &c.selectedLine, "cx": &c.contextLine, "fn": &c.name, "ln": &c.number, "bn": &c.offset, "se": &c.separator,
		}[key]; field != nil {
			*field = value
		}
	}
	return c, legacySelected || legacyContext
}
