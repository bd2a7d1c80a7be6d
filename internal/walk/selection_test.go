package walk

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func selecting(t *testing.T, opts Options, types ...TypeChoice) Options {
	t.Helper()
	opts.Directories, opts.Selection.Types = Recurse, types
	if err := opts.Select(); err != nil {
		t.Fatal(err)
	}
	return opts
}

func TestTypesTakeSuffixesInAnyCase(t *testing.T) {
	enterTree(t, "A.LOG.GZ", "App.Min.JS", "MAIN.C", "SETUP.LOG", "b.c", "build", "c.Log", "d.log")
	expect(t, selecting(t, Options{}, TypeChoice{Name: "log"}), "", "SETUP.LOG c.Log d.log")
	expect(t, selecting(t, Options{Filter: Filter{Packed: suffixes}}, TypeChoice{Name: "log"}), "", "A.LOG.GZ SETUP.LOG c.Log d.log")
	expect(t, selecting(t, Options{}, TypeChoice{Name: "c"}, TypeChoice{Name: "minified"}), "", "App.Min.JS MAIN.C b.c")
	expect(t, selecting(t, Options{}, TypeChoice{Name: "cpp"}, TypeChoice{Name: "bazel"}), "", "MAIN.C")
	expect(t, selecting(t, Options{}, TypeChoice{Name: "all"}, TypeChoice{"cpp", true}, TypeChoice{"log", true}), "", "A.LOG.GZ App.Min.JS b.c")
	expect(t, selecting(t, Options{Selection: Selection{ExactSuffixes: true}}, TypeChoice{Name: "log"}), "", "d.log")
}

func TestTypeTable(t *testing.T) {
	var table TypeTable
	table.Clear("go")
	if err := errors.Join(table.Add("go:go.mod"), table.Add("zz:include:go,reg"), table.Add("zz:!a")); err != nil {
		t.Fatal(err)
	}
	if list := table.String(); !strings.Contains(list, "\ngo: go.mod\n") || !strings.HasSuffix(list, "\nzz: !a, *.reg, go.mod\n") {
		t.Errorf("got %s", list)
	}
	for _, bad := range []string{"", "a", "a:", ":a", "a-b:x", "all:x", "a:b:c", "a:include:", "a:include:go,nothing"} {
		if err := table.Add(bad); !errors.Is(err, ErrTypeDefinition) {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

// Each file is ignored by one source, and let back in by the one that comes before it.
func TestOrderOfIgnoreFiles(t *testing.T) {
	enterTree(t, ".git/info/exclude", "d/1", "d/2", "d/3", "d/4", "d/5", "d/6")
	for name, text := range map[string]string{
		".rgignore": "1", "d/.ignore": "!1\n!2", "d/.gitignore": "2\n3", ".git/info/exclude": "!3\n!4",
		"config": "[core]\nexcludesFile = global", "global": "4\n5", "named": "!5\n6",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	opts := RipgrepOptions()
	opts.Getenv = func(name string) string { return map[string]string{"GIT_CONFIG_GLOBAL": "config"}[name] }
	opts.Ignore.Files = []string{"named"}
	expect(t, opts, "d", "d/2 d/4")
	opts.Ignore.NoParent = true
	expect(t, opts, "d", "d/1 d/2")
	opts.Ignore.NoParent, opts.Ignore.NoDot, opts.Ignore.NoGlobal = false, true, true
	expect(t, opts, "d", "d/1 d/4 d/5")
	opts.IgnoreFiles = false
	expect(t, opts, "d", "d/1 d/2 d/3 d/4 d/5")
}
