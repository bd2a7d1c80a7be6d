package ignore

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Names that mean something in a directory.
const (
	gitName       = ".git"
	gitignoreName = ".gitignore"
	ignoreName    = ".ignore"
)

// A Scope is the rules in force in one directory. It does not change.
type Scope struct {
	getenv   func(name string) string
	dir      string // absolute, with a final slash
	own      *layer // from .ignore files, which come before all of git's
	git      *layer
	foldCase bool
}

// A layer is the patterns of one file. Those of outer count only where it is silent.
type layer struct {
	list  *List
	base  int // the length of the directory that its patterns start from
	outer *layer
}

// Above returns the scope that a walk from dir starts in: the rules of the
// directories above it. Those of .gitignore files count only within a repository.
// Git's settings are found through getenv.
func Above(dir string, getenv func(name string) string) (Scope, []Fault) {
	s := Scope{getenv: getenv}
	resolved, err := resolve(dir)
	if err != nil {
		return s, []Fault{{dir, err}}
	}
	var faults []Fault
	inRepository := false
	for name := range strings.SplitAfterSeq(strings.TrimSuffix(filepath.ToSlash(resolved), "/")+"/", "/") {
		if parent := s.dir; parent != "" && name != "" {
			inRepository = inRepository || exists(parent+gitName)
			var more []Fault
			s, more = s.Read(parent, func(name string) bool { return name == ignoreName || inRepository && exists(parent+name) })
			faults = append(faults, more...)
		}
		s.dir += name
	}
	return s, faults
}

// resolve returns the path by which git would know dir.
func resolve(dir string) (string, error) {
	if !filepath.IsAbs(dir) && filepath.Separator == '/' {
		// Abs would drop a link that .. follows, as in a working directory reached by one.
		working, err := os.Getwd()
		if err != nil {
			return "", err
		}
		dir = working + "/" + dir
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil { // some Windows volumes cannot say where their links lead
		resolved = dir
	}
	return filepath.Abs(resolved)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Child returns the scope of a directory in s, before its own files are read.
func (s Scope) Child(name string) Scope {
	s.dir += name + "/"
	return s
}

// Read adds the rules of the directory's own files. Their paths start with prefix,
// and has tells whether it has one of some name.
func (s Scope) Read(prefix string, has func(name string) bool) (Scope, []Fault) {
	r := reader{getenv: s.getenv}
	if has(gitName) {
		// A repository inside another takes none of its rules.
		repo := r.openRepository(s.dir)
		s.git, s.foldCase = nil, repo.foldCase
		for _, path := range repo.excludeFiles {
			s.git = s.push(s.git, r.readText(path))
		}
	}
	// Git does not follow a .gitignore that is a link.
	if has(gitignoreName) && !isLink(prefix+gitignoreName) {
		s.git = s.push(s.git, r.readText(prefix+gitignoreName))
	}
	if has(ignoreName) {
		s.own = s.push(s.own, r.readText(prefix+ignoreName))
	}
	return s, r.faults
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// push lays the patterns of a file over outer.
func (s Scope) push(outer *layer, text string) *layer {
	list := parseFile(text, s.foldCase)
	if list.IsEmpty() {
		return outer
	}
	return &layer{list: list, base: len(s.dir), outer: outer}
}

// IsGit reports whether an entry is git's own, which no rule can bring back.
func IsGit(name string) bool { return name == gitName }

// Match judges an entry of the directory. It is ignored if Listed.
func (s Scope) Match(name string, isDir bool) Verdict {
	if s.own == nil && s.git == nil {
		return Unlisted
	}
	path := s.dir + name
	for _, l := range [...]*layer{s.own, s.git} {
		for ; l != nil; l = l.outer {
			if verdict := l.list.Match(path[l.base:], isDir); verdict != Unlisted {
				return verdict
			}
		}
	}
	return Unlisted
}
