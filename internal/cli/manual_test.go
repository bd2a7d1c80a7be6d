package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedDocumentsAreCurrent(t *testing.T) {
	for name, text := range map[string]string{
		"u16find.1":                own.manualText(),
		"completions/u16find.bash": own.completionText("bash"),
		"completions/_u16find":     own.completionText("zsh"),
		"completions/u16find.fish": own.completionText("fish"),
		"completions/u16find.ps1":  own.completionText("powershell"),
	} {
		stored, err := os.ReadFile(filepath.Join("..", "..", "man", name))
		if err != nil {
			t.Fatal(err)
		}
		if string(stored) != text {
			t.Errorf("man/%s is stale: run go generate ./internal/cli", name)
		}
	}
}

func TestManualNamesEveryFlag(t *testing.T) {
	manual := own.manualText()
	for f := range own.flags.documented {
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
