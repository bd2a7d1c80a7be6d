package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// enterWindowsTree moves to a new directory with the named files, each a line "needle".
func enterWindowsTree(t *testing.T, names ...string) string {
	t.Helper()
	root := t.TempDir()
	t.Chdir(root)
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte("needle\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestWindowsWildcards(t *testing.T) {
	root := enterWindowsTree(t, "a.log", "B.LOG", "ERRORLOG", "ERRORLOG.1", "x[1].txt", "x1.txt", "журнал.txt", "-",
		`one\app.log`, `two\app.log`, `two\other.txt`)
	for _, c := range []struct {
		operand string
		want    []string
	}{
		{"*.log", []string{"B.LOG", "a.log"}},
		{"?.lo?", []string{"B.LOG", "a.log"}},
		{"errorlog.*", []string{"ERRORLOG", "ERRORLOG.1"}},
		{"x[1]*", []string{"x[1].txt"}},
		{"ЖУР*", []string{"журнал.txt"}},
		{"?", []string{`.\-`}},
		{`*\app.log`, []string{`one\app.log`, `two\app.log`}},
		{`*\other.txt`, []string{`two\other.txt`}},
		{`./t*/*.*`, []string{"./two/app.log", "./two/other.txt"}},
		{`*\`, []string{`one\`, `two\`}},
		{root + `\a.*`, []string{root + `\a.log`}},
		{root[:2] + "a.*", []string{root[:2] + "a.log"}},
		{`\\?\` + root + `\a.*`, []string{`\\?\` + root + `\a.log`}},
		{"*.none", []string{"*.none"}},
		{"missing", []string{"missing"}},
		{"-", []string{"-"}},
	} {
		if got := expandWildcards([]string{c.operand}); !slices.Equal(got, c.want) {
			t.Errorf("%s gave %s, want %s", c.operand, strings.Join(got, " "), strings.Join(c.want, " "))
		}
	}
}
