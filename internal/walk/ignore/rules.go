package ignore

// Options says which ignore files count, and how they are read. The zero value takes
// .ignore files and all of git's, as git reads them.
type Options struct {
	// Ripgrep reads them as ripgrep does: with .rgignore, braces and complaints, and
	// of git's settings only the user's core.excludesFile, whose patterns start from
	// the working directory. A directory with .jj is a repository too.
	Ripgrep bool

	NoDot     bool // .ignore and .rgignore
	NoVCS     bool // .gitignore, and the next two as well
	NoExclude bool // .git/info/exclude
	NoGlobal  bool // core.excludesFile
	NoParent  bool // the files of directories above an operand

	// RequireGit makes git's files count only in a repository. Without it they count
	// from the operand down or, under Ripgrep, everywhere and across repositories.
	RequireGit bool
	FoldCase   bool // but not in Files

	// Files are more ignore files, which count where all others are silent. The last
	// comes first, and their patterns start from the working directory.
	Files      []string
	NoFiles    bool
	NoMessages bool // about ignore files, other than those above an operand
}

// SetAll turns every source of rules on or off, except Files.
func (o *Options) SetAll(on bool) {
	o.NoDot, o.NoVCS, o.NoExclude, o.NoGlobal, o.NoParent = !on, !on, !on, !on, !on
}

// Rules are the part of the rules that is the same throughout a walk.
type Rules struct {
	Options
	getenv func(name string) string
	global *layer // under Ripgrep; git has one for each repository
	named  *layer // from Files
}

// Load reads the files that apply wherever a walk goes. Git's settings are found
// through getenv.
func (o *Options) Load(getenv func(name string) string) (*Rules, []Fault) {
	r := reader{Rules: &Rules{Options: *o, getenv: getenv}}
	if o.Ripgrep && !o.NoVCS && !o.NoGlobal {
		path := r.userExcludesFile()
		r.global = r.global.push(r.parse(path, r.readText(path), o.FoldCase), 0)
		r.faults = nil
	}
	for i := 0; i < len(o.Files) && !o.NoFiles; i++ {
		r.named = r.named.push(r.parse(o.Files[i], r.readAny(o.Files[i]), false), 0)
	}
	return r.Rules, r.warnings()
}

// A layer is the patterns of one file. Those of outer count only where it is silent.
type layer struct {
	list  *List
	base  int // the length of the directory that its patterns start from
	outer *layer
}

// push lays a list, which may be nil, over l, which may be too.
func (l *layer) push(list *List, base int) *layer {
	if list == nil {
		return l
	}
	return &layer{list: list, base: base, outer: l}
}

func (l *layer) match(dir, name string, isDir bool) Verdict {
	for ; l != nil; l = l.outer {
		if verdict := l.list.MatchIn(dir[l.base:], name, isDir); verdict != Unlisted {
			return verdict
		}
	}
	return Unlisted
}
