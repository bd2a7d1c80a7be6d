package walk

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var repositoryCount = flag.Int("repositories", 60, "how many drawn repositories to compare with git")

// A sandbox is a directory with a home of its own, where git and the walk both run.
type sandbox struct {
	*testing.T
	root string
}

func newSandbox(t *testing.T) sandbox {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git, and names with * and \\")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	return sandbox{t, root}
}

func (s sandbox) env() map[string]string {
	return map[string]string{"HOME": s.root + "/home", "GIT_CONFIG_NOSYSTEM": "1"}
}

func (s sandbox) write(name, text string) {
	s.Helper()
	if err := os.MkdirAll(path.Dir(name), 0o777); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) git(dir, input string, args ...string) string {
	s.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(input), []string{"PWD=" + path.Join(s.root, dir)}
	for name, value := range s.env() {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, _ := cmd.Output()
	if status := cmd.ProcessState.ExitCode(); status != 0 && status != 1 { // 1 says that nothing is ignored
		s.Fatalf("git %q: status %d", args, status)
	}
	return string(out)
}

// files returns what a walk of dir finds, outside .git and relative to dir.
func (s sandbox) files(dir string, ignoring bool) []string {
	s.Helper()
	env := s.env()
	opts := Options{Directories: Recurse, ExtraReaders: 2, IgnoreFiles: ignoring, Getenv: func(name string) string { return env[name] }}
	if !ignoring {
		opts.Filter = Filter{ExcludeDirs: []Glob{NewGlob(".git")}, Rules: []Rule{{Glob: NewGlob(".git")}}}
	}
	var names []string
	Walk([]string{dir}, &opts, func(batch []Entry) bool {
		for _, e := range batch {
			if e.Err != nil {
				s.Error(e.Err)
			}
			names = append(names, strings.TrimPrefix(e.Path, dir+"/"))
		}
		return true
	})
	return names
}

// compare checks a walk of dir against git check-ignore, and returns the number of
// files that are kept and ignored.
func (s sandbox) compare(dir string) (kept, ignored int) {
	s.Helper()
	all := s.files(dir, false)
	if len(all) == 0 {
		return 0, 0
	}
	// The ./ keeps a leading colon from being read as a pathspec's.
	listed := strings.Split(s.git(dir, "./"+strings.Join(all, "\x00./"), "check-ignore", "--no-index", "-z", "--stdin"), "\x00")
	got := s.files(dir, true)
	for _, name := range all {
		if ours, gits := !slices.Contains(got, name), slices.Contains(listed, "./"+name); ours != gits {
			s.Fatalf("in %s, %q is ignored: %t, but git says %t %s%s", dir, name, ours, gits,
				s.git(dir, "", "check-ignore", "--no-index", "-v", "./"+name), rulesAbove(dir+"/"+name))
		}
	}
	return len(got), len(all) - len(got)
}

func rulesAbove(name string) (rules string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		text, _ := os.ReadFile(dir + "/.gitignore") // not every directory has one
		rules += fmt.Sprintf("\n%s: %q", dir, text)
	}
	return rules
}

var (
	drawnNames = []string{"a", "b", "ab", "A", "a.c", "b.c", "a.b.c", ".c", "a b", "a ", "é", "#a", "!a", "*", "[a]", "a-", "]", `a\`, "1"}
	drawnAtoms = []string{"a", "b", "A", "c", ".c", ".", "*", "*", "*", "?", "??", "é", " ", `\ `, `\*`, `\#`, `\!`, `\a`, `\A`, `\\`, "{a,b}",
		"[ab]", "[!a]", "[^b]", "[a-c]", "[A-Z]", "[A]", "[c-a]", "[]]", "[]-a]", "[a-]", "[a-b-d]", `[\]a]`, "[a/]", "[é]", "[", "]", `\`,
		"[[:alpha:]]", "[[:upper:]]", "[[:digit:]-b]", "[![:punct:]]", "[[:space:]]", "[[:bad:]]", "[[:a]", "[[.a.]]"}
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func drawSegment(r *rand.Rand) string {
	switch r.IntN(6) {
	case 0:
		return pick(r, "*", "**", "**", "***")
	case 1, 2:
		return pick(r, drawnNames...)
	}
	var segment string
	for range 1 + r.IntN(3) {
		segment += pick(r, drawnAtoms...)
	}
	// Git before 2.52 can take the end of a** for a segment of its own, against its manual.
	for strings.HasSuffix(segment, "**") {
		segment = segment[:len(segment)-1]
	}
	return segment
}

func drawIgnoreFile(r *rand.Rand) string {
	text := pick(r, "", "", "\ufeff")
	for range r.IntN(6) {
		text += pick(r, "", "", "", "!", "!", "/", "!/", "#") + drawSegment(r)
		for r.IntN(3) == 0 {
			text += pick(r, "/", "/", "/", "/", `\/`, "//") + drawSegment(r)
		}
		text += pick(r, "", "", "", "/", "  ", "\t") + pick(r, "\n", "\n", "\r\n", "\n\n")
	}
	return strings.TrimSuffix(text, pick(r, "", "\n"))
}

func (s sandbox) drawTree(r *rand.Rand, dir string, depth int) (subdirs []string) {
	s.write(dir+"/.gitignore", drawIgnoreFile(r))
	for _, i := range r.Perm(len(drawnNames))[:8] {
		name := dir + "/" + drawnNames[i]
		if r.IntN(depth+3) == 0 && depth < 3 {
			subdirs = append(append(subdirs, name), s.drawTree(r, name, depth+1)...)
		} else {
			s.write(name, "")
		}
	}
	return subdirs
}

func TestIgnoreRulesAgainstGit(t *testing.T) {
	s := newSandbox(t)
	s.git(".", "", "init", "-q", "--template=")
	count, kept, ignored := *repositoryCount, 0, 0
	if testing.Short() {
		count /= 6
	}
	for seed := range count {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		top := fmt.Sprint("seed", seed)
		if err := os.CopyFS(top+"/.git", os.DirFS(".git")); err != nil {
			t.Fatal(err)
		}
		s.write("home/.gitconfig", "[core]\nexcludesFile = ~/excludes\nignoreCase = "+pick(r, "no", "no", "yes"))
		s.write("home/excludes", drawIgnoreFile(r))
		s.write(top+"/.git/info/exclude", drawIgnoreFile(r))
		subdirs := s.drawTree(r, top, 0)
		k, i := s.compare(top)
		kept, ignored = kept+k, ignored+i
		// An operand is searched even if it is ignored, so start in one that is not.
		for _, name := range s.files(top, true) {
			if dir := path.Dir(top + "/" + name); slices.Contains(subdirs, dir) {
				s.compare(dir)
				break
			}
		}
	}
	if min(kept, ignored) < (kept+ignored)/5 {
		t.Errorf("the draws are lopsided: %d files kept and %d ignored", kept, ignored)
	}
}

func TestGitSettingsAgainstGit(t *testing.T) {
	s := newSandbox(t)
	s.git(".", "", "init", "-q", "main")
	s.git("main", "", "commit", "-q", "--allow-empty", "-m", "first")
	s.git("main", "", "worktree", "add", "-q", "../linked")
	for _, top := range []string{"main", "linked"} {
		for _, name := range []string{"default", "named", "included", "info", "NAMED"} {
			s.write(top+"/sub/"+name, "")
		}
	}
	s.write("main/.git/info/exclude", "/sub/info")
	s.write("home/.config/git/ignore", "default")
	s.write("home/my # ignores", "named\n!info")
	s.write("home/more/ignores", "included")
	s.write("home/more/config", "[core] excludesfile = ~/more/ignores")
	for config, want := range map[string]int{
		"": 2,
		"[Core]\r\n\tExcludesFile = \"~/my # ignores\" ; why\r\n":                      2,
		"[core]\nexcludesfile = ~/my \"#\" ign\\\nores\nignorecase\n":                  3,
		"[core \"other\"]\nexcludesfile = ~/more/ignores\n[core]\n#excludesfile = x\n": 2,
		"[core]\nexcludesfile =\n":                                                     1,
		"[include]\npath = more/config\n":                                              2,
		"[includeIf \"gitdir:main/\"]\npath = ~/more/config\n":                         2,
		"[includeIf \"gitdir/i:" + s.root + "/MAIN/\"]\npath = more/config\n":          2,
		"[includeIf \"gitdir:~/\"]\npath = more/config\n":                              2,
	} {
		s.write("home/.gitconfig", config)
		for _, dir := range []string{"main", "linked", "linked/sub"} {
			if _, ignored := s.compare(dir); ignored != want {
				t.Errorf("with %q, %d files of %s are ignored, want %d", config, ignored, dir, want)
			}
		}
	}
}

func TestConditionalIncludesAgainstGit(t *testing.T) {
	s := newSandbox(t)
	s.write("disk/more/config", "[core] excludesfile = ~/more/ignores")
	s.write("disk/more/ignores", "included")
	s.write("disk/real/main/included", "")
	s.git("disk/real/main", "", "init", "-q", "-b", "topic/a")
	s.git("disk/real/main", "", "remote", "add", "origin", "https://example.com/team/main.git")
	if err := errors.Join(os.Symlink("disk", "home"), os.Symlink("disk/real", "work")); err != nil {
		t.Fatal(err)
	}
	for condition, want := range map[string]int{
		"gitdir:~/real/": 1, "gitdir:./real/": 1, "gitdir:" + s.root + "/work/": 1, "gitdir:" + s.root + "/disk/": 1, "gitdir:~/work/": 0,
		"onbranch:topic/": 1, "onbranch:topic/?": 1, "onbranch:topic": 0, "onbranch:a": 0, "onbranch:*": 0,
		"hasconfig:remote.*.url:https://example.com/team/**": 1, "hasconfig:remote.*.url:https://example.com/*": 0,
	} {
		s.write("home/.gitconfig", fmt.Sprintf("[includeIf %q]\npath = more/config\n", condition))
		if _, ignored := s.compare("work/main"); ignored != want {
			t.Errorf("with %s, %d files are ignored, want %d", condition, ignored, want)
		}
	}
}
