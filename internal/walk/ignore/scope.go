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
	jujutsuName   = ".jj"
	gitignoreName = ".gitignore"
	ignoreName    = ".ignore"
	rgignoreName  = ".rgignore"
)

// The kinds of ignore file. Each counts only where all before it are silent.
const (
	rgignoreFiles = iota
	ignoreFiles
	gitignoreFiles
	excludeFiles
	kinds
)

// A Place is a directory under its three paths. Each is empty or ends with a separator.
type Place struct {
	Prefix   string // as the system takes it
	Resolved string // absolute and with slashes, from the operand's real path on
	Seen     string // with slashes, as patterns from the working directory see it
}

// A Scope is the rules in force in one directory. It does not change. The zero Scope has none.
type Scope struct {
	rules        *Rules
	operand      *operand
	layers       [kinds]*layer
	inRepository bool
	foldCase     bool // the repository asks for it
}

// An operand is where a walk starts, under two absolute paths with final slashes.
type operand struct{ typed, resolved string }

// unresolved returns the path of a directory with the operand's links still in it.
func (o *operand) unresolved(dir string) string {
	if below, ok := strings.CutPrefix(dir, o.resolved); ok {
		return o.typed + below
	}
	if above, ok := strings.CutSuffix(o.typed, o.resolved[len(dir)-1:]); ok {
		return above + "/"
	}
	return dir
}

// Above returns the scope that a walk from dir starts in, which has the rules of the
// directories above it, and the Resolved of dir.
func (rules *Rules) Above(dir string) (s Scope, resolved string, faults []Fault) {
	s.rules = rules
	if rules.NoDot && rules.NoVCS {
		return s, "", nil
	}
	resolved, err := Resolve(dir)
	if err != nil {
		return Scope{}, "", []Fault{{dir, err}}
	}
	typed, _ := filepath.Abs(dir) // Resolve has met any error
	s.operand = &operand{withSlashes(typed), withSlashes(resolved)}
	resolved = s.operand.resolved
	r := reader{Rules: rules}
	for i := range len(resolved) - 1 {
		if parent := resolved[:i+1]; resolved[i] == '/' {
			s.read(&r, &Place{Prefix: parent, Resolved: parent}, true, func(name string) bool { return exists(parent + name) })
		}
	}
	return s, resolved, r.faults
}

func withSlashes(dir string) string { return strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/" }

// Resolve returns the path by which git would know dir: absolute, and without links.
func Resolve(dir string) (string, error) {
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

// Read returns the scope of a directory in s, which adds the rules of its own files.
// Has tells whether it has one of some name.
func (s Scope) Read(at *Place, has func(name string) bool) (Scope, []Fault) {
	if s.rules == nil {
		return s, nil
	}
	r := reader{Rules: s.rules}
	s.read(&r, at, false, has)
	return s, r.warnings()
}

func (s *Scope) read(r *reader, at *Place, above bool, has func(name string) bool) {
	wanted := !above || !r.NoParent
	load := func(kind int, path string) {
		list := r.parse(path, r.readText(path), r.FoldCase || s.foldCase)
		s.layers[kind] = s.layers[kind].push(list, len(at.Resolved))
	}
	if !r.NoVCS && (has(gitName) || r.Ripgrep && has(jujutsuName)) {
		if s.inRepository = true; r.RequireGit || !r.Ripgrep {
			// A repository inside another takes none of its rules.
			s.layers[gitignoreFiles], s.layers[excludeFiles] = nil, nil
		}
		repo := r.openRepository(at.Resolved, s.operand.unresolved(at.Resolved))
		s.foldCase = repo.foldCase
		if !r.NoGlobal && !r.Ripgrep {
			load(excludeFiles, repo.global)
		}
		if !r.NoExclude && wanted {
			load(excludeFiles, repo.exclude)
		}
	}
	if !wanted {
		return
	}
	// Git does not follow a .gitignore that is a link.
	if !r.NoVCS && (s.inRepository || !r.RequireGit && (r.Ripgrep || !above)) &&
		has(gitignoreName) && (r.Ripgrep || !isLink(at.Prefix+gitignoreName)) {
		load(gitignoreFiles, at.Prefix+gitignoreName)
	}
	if !r.NoDot && has(ignoreName) {
		load(ignoreFiles, at.Prefix+ignoreName)
	}
	if !r.NoDot && r.Ripgrep && has(rgignoreName) {
		load(rgignoreFiles, at.Prefix+rgignoreName)
	}
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// Bars reports whether an entry is git's own, which no rule can bring back.
func (s *Scope) Bars(name string) bool {
	return name == gitName && s.rules != nil && !s.rules.NoVCS && !s.rules.Ripgrep
}

// Match judges an entry of the scope's directory. It is ignored if Listed.
func (s *Scope) Match(at *Place, name string, isDir bool) Verdict {
	if s.rules == nil {
		return Unlisted
	}
	for _, l := range &s.layers {
		if verdict := l.match(at.Resolved, name, isDir); verdict != Unlisted {
			return verdict
		}
	}
	if s.inRepository || !s.rules.RequireGit {
		if verdict := s.rules.global.match(at.Seen, name, isDir); verdict != Unlisted {
			return verdict
		}
	}
	return s.rules.named.match(at.Seen, name, isDir)
}
