package match

import (
	"fmt"
	"strconv"
	"strings"
)

// A Template says what to show in place of a match.
type Template struct {
	pieces     []piece
	usesGroups bool
}

// A piece of a template is some text, and then a group if group is not negative
// or name is set.
type piece struct {
	text  string
	group int
	name  string
}

const nameChars = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"

// CompileTemplate reads a template for p's matches. In it $N, ${N}, $name and
// ${name} stand for groups, and $$ for a dollar sign. So does a lone one.
func (p *Pattern) CompileTemplate(template string) (*Template, error) {
	if p.spec.Syntax == Rust || p.spec.Rust.AlsoPerl {
		return p.compileRustTemplate(template), nil
	}
	t := &Template{}
	for rest := template; rest != ""; {
		before, after, found := strings.Cut(rest, "$")
		next := piece{text: before, group: -1}
		name := after[:len(after)-len(strings.TrimLeft(after, nameChars))]
		rest = after[len(name):]
		if strings.HasPrefix(after, "{") {
			var closed bool
			name, rest, closed = strings.Cut(after[1:], "}")
			if !closed || name == "" {
				return nil, fmt.Errorf("the template %q has a ${ with no name and }", template)
			}
		}
		switch {
		case name != "":
			if !p.refer(&next, name) {
				return nil, fmt.Errorf("the template %q names the group %q, which no pattern has; "+
					"write ${1}x for group 1 and x, and $$ for a dollar sign", template, name)
			}
			t.usesGroups = t.usesGroups || next.group != 0
		case found:
			next.text, rest = before+"$", strings.TrimPrefix(rest, "$")
		}
		t.pieces = append(t.pieces, next)
	}
	return t, nil
}

// UsesGroups reports whether t names any group but the whole match.
func (t *Template) UsesGroups() bool { return t.usesGroups }

// MissingGroup returns a number in t for which none of p's patterns has a group, or 0.
func (p *Pattern) MissingGroup(t *Template) int {
	for _, piece := range t.pieces {
		if piece.group > 0 && piece.group > p.parsed.MostGroups() {
			return piece.group
		}
	}
	return 0
}

// refer makes a piece stand for a group, and reports whether there can be such a one.
func (p *Pattern) refer(to *piece, name string) bool {
	if group, err := strconv.ParseUint(name, 10, 16); err == nil {
		to.group = int(group)
		return group == 0 || p.parsed != nil && p.spec.Syntax != Fixed
	}
	to.name = name
	for i := 0; p.parsed != nil && i < len(p.spec.Patterns); i++ {
		if p.parsed.GroupIndex(i, name) >= 0 {
			return true
		}
	}
	return false
}
