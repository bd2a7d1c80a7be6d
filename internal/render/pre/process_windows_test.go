package pre

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBatchFileWithSpacesInItsPath(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("my tools", 0o777))
	program := filepath.Join("my tools", "show it.CMD")
	check(t, os.WriteFile(program, []byte("@echo [%~1]\r\n"), 0o666))
	for name, runs := range map[string]bool{"a.pdf": true, "Smith, J (2).pdf": true, "R&D.pdf": false, "100%.pdf": false, "a,b.pdf": false} {
		check(t, os.WriteFile(name, nil, 0o666))
		content, err := os.Open(name)
		check(t, err)
		output, err := Start(program, name, content)
		check(t, content.Close())
		if !runs {
			if err == nil || !strings.Contains(err.Error(), "cmd.exe would interpret") {
				t.Errorf("%s: got %v, want a refusal", name, err)
			}
			continue
		}
		check(t, err)
		got, err := io.ReadAll(output)
		check(t, output.Close())
		if want := "[" + name + "]\r\n"; string(got) != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}
