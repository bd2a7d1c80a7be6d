package walk

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/walk/glob"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// A Filter chooses files, directories and the members of archives by name.
type Filter struct {
	// Grep's options, whose globs may match a whole path or any part of it that
	// follows a slash.
	Rules       []Rule // the last that matches wins
	ExcludeDirs []Glob

	// Ripgrep's options, which leave operands alone. If a list has a pattern that
	// is not an exception, a file must match one. Options.Select sets them.
	Globs Globs
	Types Types

	Packed *Suffixes // nil unless compressed files and archives are going to be opened

	met demands // those that the name of the archive around has met already
}

// A Rule is one --include or --exclude.
type Rule struct {
	Glob    Glob
	Include bool
}

// Suffixes reads what a name says of how a file is packed.
type Suffixes struct {
	Stem      func(name string) string // the name without its compression suffixes
	IsArchive func(name string) bool
}

// demands has a field for each kind of option that can ask a name to match.
type demands struct{ rules, globs, types bool }

// A Choice is what a Filter says of a file.
type Choice uint8

// The choices, from the most willing to the least.
const (
	Search      Choice = iota
	OnlyMembers        // open it, but search it only if it is an archive
	Skip
)

// File chooses what to do with a file by grep's options.
func (f *Filter) File(name string) Choice {
	if len(f.Rules) == 0 {
		return Search
	}
	return f.choose(name, f.byRules(name, (*Glob).matchesSuffix), f.Rules[0].Include && !f.met.rules)
}

// SkipsDir reports whether grep's options exclude a directory.
func (f *Filter) SkipsDir(name string) bool {
	return slices.ContainsFunc(f.ExcludeDirs, func(g Glob) bool { return g.matchesSuffix(name) })
}

// Inside returns the filter for the members of an archive. If an option asked for
// the archive by name, its members need not match that option again.
func (f *Filter) Inside(archive string) *Filter {
	archive = strings.TrimPrefix(filepath.ToSlash(archive), "./")
	met := demands{
		rules: f.met.rules || f.byRules(archive, (*Glob).matchesOwnName) == ignore.Listed,
		globs: f.met.globs || f.byGlobs(path.Split(archive)) == ignore.Listed,
		types: f.met.types || f.byTypes(path.Base(archive)) == ignore.Listed,
	}
	if met == f.met {
		return f
	}
	inner := *f
	inner.met = met
	return &inner
}

// Member chooses what to do with a member of an archive, whose directories count
// as well. To a glob, the archive is the top of a tree.
func (f *Filter) Member(name string) Choice {
	inTree := strings.TrimLeft(strings.TrimPrefix(name, "./"), "/")
	for i := range len(name) {
		if name[i] == '/' && f.SkipsDir(name[:i]) {
			return Skip
		}
	}
	for i := range len(inTree) {
		if inTree[i] == '/' && f.Globs.Match(inTree[:i], true) == ignore.Excepted {
			return Skip
		}
	}
	return max(f.File(name), f.byGlobsAndTypes(path.Base(inTree), f.byGlobs(path.Split(inTree))))
}

// byGlobsAndTypes chooses what to do with a file, given what Globs say of it. As in
// ripgrep, types count only where globs are silent.
func (f *Filter) byGlobsAndTypes(name string, byGlobs ignore.Verdict) Choice {
	choice := f.choose(name, byGlobs, f.Globs.ListsAny() && !f.met.globs)
	if byGlobs != ignore.Unlisted {
		return choice
	}
	return max(choice, f.choose(name, f.byTypes(name), f.Types.ListsAny() && !f.met.types))
}

// choose turns a verdict into a choice. An archive may hold what is demanded, so
// only an exception skips it.
func (f *Filter) choose(name string, verdict ignore.Verdict, demanded bool) Choice {
	switch {
	case verdict == ignore.Excepted:
		return Skip
	case verdict == ignore.Listed || !demanded:
		return Search
	case f.Packed != nil && f.Packed.IsArchive(name):
		return OnlyMembers
	}
	return Skip
}

func (f *Filter) stem(name string) string {
	if f.Packed == nil {
		return name
	}
	return f.Packed.Stem(name)
}

// The next two judge a file by its name or, failing that, by its stem.

func (f *Filter) byGlobs(dir, name string) ignore.Verdict {
	if f.Globs.IsEmpty() {
		return ignore.Unlisted
	}
	return f.orByStem(name, func(name string) ignore.Verdict { return f.Globs.matchIn(dir, name, false) })
}

func (f *Filter) byTypes(name string) ignore.Verdict {
	if f.Types.IsEmpty() {
		return ignore.Unlisted
	}
	return f.orByStem(name, f.Types.match)
}

func (f *Filter) orByStem(name string, judge func(name string) ignore.Verdict) ignore.Verdict {
	if verdict := judge(name); verdict != ignore.Unlisted {
		return verdict
	}
	if stem := f.stem(name); stem != name {
		return judge(stem)
	}
	return ignore.Unlisted
}

func (f *Filter) byRules(name string, matches func(*Glob, string) bool) ignore.Verdict {
	stem := f.stem(name)
	for i := range slices.Backward(f.Rules) {
		switch rule := &f.Rules[i]; {
		case !matches(&rule.Glob, name) && (stem == name || !matches(&rule.Glob, stem)):
		case rule.Include:
			return ignore.Listed
		default:
			return ignore.Excepted
		}
	}
	return ignore.Unlisted
}

// A Glob is a pattern of grep's, whose wildcards match slashes and leading dots too.
type Glob struct {
	pattern  glob.Pattern
	hasSlash bool
}

// NewGlob compiles a pattern. As in grep, a malformed one matches nothing.
func NewGlob(pattern string) Glob {
	compiled, _ := glob.Fnmatch.Compile(pattern)
	return Glob{compiled, strings.Contains(pattern, "/")}
}

// Match reports whether g matches the whole of name.
func (g *Glob) Match(name string) bool { return g.pattern.Match(glob.Fnmatch.Name(name)) }

func (g *Glob) matchesSuffix(name string) bool {
	name = filepath.ToSlash(name)
	for found := true; found; _, name, found = strings.Cut(name, "/") {
		if name != "" && g.Match(name) {
			return true
		}
	}
	return false
}

// matchesOwnName is matchesSuffix, but looks at directories only if g does.
func (g *Glob) matchesOwnName(name string) bool {
	if !g.hasSlash {
		name = path.Base(name)
	}
	return g.matchesSuffix(name)
}
