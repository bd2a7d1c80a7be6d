package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedDocumentsAreCurrent(t *testing.T) {
	for name, s := range map[string]*settings{
		"u16find.1":                {man: true},
		"completions/u16find.bash": {completion: "bash"},
		"completions/_u16find":     {completion: "zsh"},
		"completions/u16find.fish": {completion: "fish"},
		"completions/u16find.ps1":  {completion: "powershell"},
	} {
		stored, err := os.ReadFile(filepath.Join("..", "..", "man", name))
		if err != nil {
			t.Fatal(err)
		}
		if string(stored) != s.document() {
			t.Errorf("man/%s is stale: run go generate ./internal/cli", name)
		}
	}
}

func TestManualNamesEveryFlag(t *testing.T) {
	manual := manualText()
	for f := range documentedFlags {
		for _, name := range f.spellings() {
			if !strings.Contains(manual, `\fB`+roffEscape(name)+`\fR`) {
				t.Errorf("%s is missing", name)
			}
		}
	}
}

func TestRoffTakesTextLiterally(t *testing.T) {
	got := roffLines(roffEscape(`See -n. .NET has 'C:\x'.`))
	if want := "See \\-n.\n\\&.NET has \\(aqC:\\ex\\(aq.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
