package walk

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The errors of types.
var (
	ErrUnknownType    = errors.New("unknown file type")
	ErrTypeDefinition = errors.New("invalid definition (format is type:glob, e.g., html:*.html)")
)

// allTypes is the name that stands for every type.
const allTypes = "all"

// A TypeTable holds the kinds of file that can be chosen by name. The zero value
// has the built-in ones, and costs nothing until it is used.
type TypeTable struct {
	OnlyRipgreps bool // leave out the built-in types that ripgrep lacks
	globs        map[string][]string
}

func (t *TypeTable) types() map[string][]string {
	if t.globs == nil {
		t.globs = make(map[string][]string, len(ripgrepTypes)+len(windowsTypes))
		for _, row := range &ripgrepTypes {
			t.globs[row.name] = strings.Fields(row.globs)
		}
		for i := 0; i < len(windowsTypes) && !t.OnlyRipgreps; i++ {
			t.globs[windowsTypes[i].name] = strings.Fields(windowsTypes[i].globs)
		}
	}
	return t.globs
}

// Add extends a type, or makes one. A definition is NAME:GLOB or NAME:include:NAME,NAME.
func (t *TypeTable) Add(definition string) error {
	types, parts := t.types(), strings.Split(definition, ":")
	name := parts[0]
	if name == "" || name == allTypes || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		return ErrTypeDefinition
	}
	var globs []string
	switch {
	case len(parts) == 2 && parts[1] != "":
		globs = parts[1:]
	case len(parts) == 3 && parts[1] == "include":
		for included := range strings.SplitSeq(parts[2], ",") {
			if types[included] == nil {
				return ErrTypeDefinition
			}
			globs = append(globs, types[included]...)
		}
	default:
		return ErrTypeDefinition
	}
	types[name] = append(types[name], globs...)
	return nil
}

// Clear forgets a type.
func (t *TypeTable) Clear(name string) { delete(t.types(), name) }

// Names returns the names of the types, in order.
func (t *TypeTable) Names() []string { return slices.Sorted(maps.Keys(t.types())) }

// String returns a line for each type, with its globs.
func (t *TypeTable) String() string {
	var text strings.Builder
	for _, name := range t.Names() {
		text.WriteString(name + ": " + strings.Join(slices.Sorted(slices.Values(t.globs[name])), ", ") + "\n")
	}
	return text.String()
}

// globsOf returns the globs of a type, or of all.
func (t *TypeTable) globsOf(name string) (globs []string, known bool) {
	if name != allTypes {
		globs, known = t.types()[name]
		return globs, known
	}
	for _, name := range t.Names() {
		globs = append(globs, t.globs[name]...)
	}
	return globs, true
}
