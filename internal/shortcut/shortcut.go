// Package shortcut is the one switch for the fast paths that stand beside a general one.
//
// A shortcut changes speed and nothing else, so tests run searches with and without
// them. Each must gain 1.2x on some ordinary search; docs/internals/shortcuts.md has
// their names and figures.
package shortcut

var off bool

// On reports whether the shortcut of that name may be taken.
func On(name string) bool { return !off && !singledOut(name) }

// Disable turns all shortcuts off until restore is called. No search may be under way
// at either time.
func Disable() (restore func()) {
	before := off
	off = true
	return func() { off = before }
}
