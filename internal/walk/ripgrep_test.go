package walk

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

var treeCount = flag.Int("trees", 12, "how many drawn trees to compare with ripgrep")

func findRipgrep(t *testing.T) {
	t.Helper()
	if version, _ := exec.Command("rg", "--version").Output(); !strings.HasPrefix(string(version), "ripgrep 15.2.") || strings.Contains(string(version), "u16find") {
		t.Skip("ripgrep 15.2 is not installed")
	}
}

func TestTypesAgainstRipgrep(t *testing.T) {
	findRipgrep(t)
	want, err := exec.Command("rg", "--no-config", "--type-list").Output()
	if table := (TypeTable{OnlyRipgreps: true}); err != nil || table.String() != string(want) {
		t.Errorf("the types differ, or %v", err)
	}
}

var (
	ripgrepNames = []string{"a", "b", "ab", "A", "a.c", "b.C", "a.h", "a.log", ".c", ".h.c", "a b", "é", "#a", "!a", "[a", "a-", "a+", `a\`, "Makefile"}
	// No set here takes a slash, which in ripgrep alone would let it match across directories.
	ripgrepAtoms = []string{"a", "b", "A", ".c", ".", "*", "*", "*", "?", "??", "é", " ", `\ `, `\a`, `\\`, "{a,b}", "{,a}", "{}", "{a,{b,*.c}}", "{a/b,b}",
		"[ab]", "[!a/]", "[a-c]", "[A-Z]", "[A]", "[]]", "[a-]", "[a-a-c]", `[\a]`, "[é]", "[[:alpha:]]"}
	ripgrepMistakes = []string{"[c-a]", "[a", "{a", "a}", `a\`}
)

func drawRipgrepGlob(r *rand.Rand) string {
	if r.IntN(60) == 0 {
		return pick(r, ripgrepMistakes...)
	}
	var segments []string
	for len(segments) == 0 || r.IntN(4) == 0 {
		segment := pick(r, pick(r, "*", "**", "**", "***"), pick(r, ripgrepNames...), pick(r, ripgrepNames...), "", "")
		for segment == "" || segment == "[a" || segment == `a\` {
			segment = pick(r, ripgrepAtoms...) + pick(r, "", pick(r, ripgrepAtoms...))
		}
		segments = append(segments, segment)
	}
	return pick(r, "", "", "", "!", "!", "/", "!/", "#") + strings.Join(segments, "/") + pick(r, "", "", "", "", "", "/", " ", "\t")
}

func drawRipgrepFile(r *rand.Rand) string {
	text := pick(r, "", "", "\ufeff")
	for range r.IntN(4) {
		text += drawRipgrepGlob(r) + pick(r, "\n", "\n", "\r\n")
	}
	return text
}

func (s sandbox) drawRipgrepTree(r *rand.Rand, dir string, depth int) (dirs []string) {
	s.write(dir+"/big", "12345")
	for _, name := range []string{".gitignore", ".gitignore", ".ignore", ".rgignore", ".git/info/exclude", pick(r, ".jj/a", "a.jj", "b.jj")} {
		if r.IntN(3) == 0 {
			s.write(dir+"/"+name, drawRipgrepFile(r))
		}
	}
	for _, i := range r.Perm(len(ripgrepNames))[:7] {
		switch name := dir + "/" + ripgrepNames[i]; {
		case r.IntN(depth+3) == 0 && depth < 3:
			dirs = append(dirs, s.drawRipgrepTree(r, name, depth+1)...)
		case r.IntN(12) == 0 && depth > 0:
			if err := os.Symlink(pick(r, "..", ".", "big", "gone", "../a"), name); err != nil {
				s.Fatal(err)
			}
		default:
			s.write(name, "")
		}
	}
	return append(dirs, dir)
}

// drawOptions returns the same options for ripgrep and for a walk.
func (s sandbox) drawOptions(r *rand.Rand) (args []string, o Options) {
	o, env := RipgrepOptions(), s.env()
	o.Getenv = func(name string) string { return env[name] }
	for range r.IntN(6) {
		glob, kind, named := drawRipgrepGlob(r), pick(r, "c", "cpp", "make", "log", "all"), s.root+"/home/"+pick(r, "first", "second")
		choices := []struct {
			arg   string
			apply func()
		}{
			{"--hidden", func() { o.SkipHidden = false }},
			{"--no-ignore", func() { o.Ignore.SetAll(false) }},
			{"--no-ignore-dot", func() { o.Ignore.NoDot = true }},
			{"--no-ignore-vcs", func() { o.Ignore.NoVCS = true }},
			{"--no-ignore-exclude", func() { o.Ignore.NoExclude = true }},
			{"--no-ignore-global", func() { o.Ignore.NoGlobal = true }},
			{"--no-ignore-parent", func() { o.Ignore.NoParent = true }},
			{"--no-ignore-files", func() { o.Ignore.NoFiles = true }},
			{"--no-require-git", func() { o.Ignore.RequireGit = false }},
			{"--ignore-file-case-insensitive", func() { o.Ignore.FoldCase = true }},
			{"--ignore-file=" + named, func() { o.Ignore.Files = append(o.Ignore.Files, named) }},
			{"--glob=" + glob, func() { o.Selection.Globs = append(o.Selection.Globs, glob) }},
			{"--iglob=" + glob, func() { o.Selection.FoldedGlobs = append(o.Selection.FoldedGlobs, glob) }},
			{"--glob-case-insensitive", func() { o.Selection.FoldGlobs = true }},
			{"--type=" + kind, func() { o.Selection.Types = append(o.Selection.Types, TypeChoice{kind, false}) }},
			{"--type-not=" + kind, func() { o.Selection.Types = append(o.Selection.Types, TypeChoice{kind, true}) }},
			{"--type-add=c:a?", func() { _ = o.Selection.Table.Add("c:a?") }},
			{"--max-depth=2", func() { o.LimitDepth, o.MaxDepth = true, 2 }},
			{"--max-filesize=4", func() { o.LimitSize, o.MaxSize = true, 4 }},
			{"--follow", func() { o.FollowLinks = true }},
			{"--sortr=path", func() { o.Reverse = true }},
		}
		choice := choices[r.IntN(len(choices))]
		args = append(args, choice.arg)
		choice.apply()
	}
	return args, o
}

// A listing is the files of a walk in order, and the messages about its links and globs in any.
type listing struct{ files, messages []string }

func (l listing) without(other listing) []string {
	others := slices.Concat(other.files, other.messages)
	return slices.DeleteFunc(slices.Concat(l.files, l.messages), func(line string) bool { return slices.Contains(others, line) })
}

func (s sandbox) ripgrepListing(args []string) (l listing) {
	cmd := exec.Command("rg", append([]string{"--files", "--sort=path"}, args...)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = []string{"HOME=" + s.env()["HOME"]}, &stderr
	out, _ := cmd.Output()
	l.files = slices.Collect(strings.Lines(string(out)))
	for line := range strings.Lines(stderr.String()) {
		line = strings.TrimPrefix(line, "rg: ")
		if name, _, broken := strings.Cut(line, ": IO error"); broken {
			l.messages = append(l.messages, name)
		} else if !strings.Contains(line, ": line ") { // ripgrep also complains of files that do not count
			l.messages = append(l.messages, strings.TrimSuffix(line, "\n"))
		}
	}
	slices.Sort(l.messages)
	return l
}

func ownListing(operands []string, opts *Options) (l listing) {
	if err := opts.Select(); err != nil {
		return listing{messages: []string{err.Error()}}
	}
	Walk(operands, opts, func(batch []Entry) bool {
		for _, e := range batch {
			switch {
			case e.Err == nil:
				l.files = append(l.files, e.Path+"\n")
			case errors.As(e.Err, new(*fs.PathError)):
				l.messages = append(l.messages, e.Path)
			case !strings.HasPrefix(e.Err.Error(), "line "):
				l.messages = append(l.messages, e.Err.Error())
			}
		}
		return true
	})
	slices.Sort(l.messages)
	return l
}

func TestWalkAgainstRipgrep(t *testing.T) {
	findRipgrep(t)
	s := newSandbox(t)
	listed := 0
	for seed := range *treeCount {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		for _, name := range []string{"first", "second", ".config/git/ignore"} {
			s.write(s.root+"/home/"+name, drawRipgrepFile(r))
		}
		dirs := s.drawRipgrepTree(r, fmt.Sprint(s.root, "/seed", seed), 0)
		for range 10 {
			working := pick(r, dirs[len(dirs)-1], pick(r, dirs...))
			if err := os.Chdir(working); err != nil { //nolint:usetesting // the sandbox goes back
				t.Fatal(err)
			}
			var operands []string
			// Ripgrep cuts the bytes of the working directory off an absolute path, even in the middle
			// of a name, and so leaves that directory with no name at all.
			if dir := pick(r, dirs...); r.IntN(2) == 0 && (strings.HasPrefix(dir+"/", working+"/") || !strings.HasPrefix(working, dir) && !strings.HasPrefix(dir, working)) {
				relative, _ := strings.CutPrefix(dir, working+"/")
				operands = []string{pick(r, ".", "./", dir, relative, relative+"/", "../"+path.Base(working))}
			}
			args, opts := s.drawOptions(r)
			args = append(args, operands...)
			got, want := ownListing(operands, &opts), s.ripgrepListing(args)
			if !slices.Equal(got.files, want.files) || !slices.Equal(got.messages, want.messages) {
				t.Errorf("in %s with %q:\n got %q\nwant %q", working, args, got.without(want), want.without(got))
			}
			listed += len(got.files)
		}
	}
	if listed < 20**treeCount {
		t.Errorf("the draws list only %d files", listed)
	}
}
