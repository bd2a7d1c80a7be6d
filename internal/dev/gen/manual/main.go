// Command gen writes the manual page and the completions into the directory that
// it is given, so that packages can hold them without running the program.
package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"

	"github.com/u16find/u16find/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen DIRECTORY")
	}
	for name, option := range map[string]string{
		"u16find.1":                "--man",
		"completions/u16find.bash": "--completion=bash",
		"completions/_u16find":     "--completion=zsh",
		"completions/u16find.fish": "--completion=fish",
		"completions/u16find.ps1":  "--completion=powershell",
	} {
		var text bytes.Buffer
		if cli.Run(cli.Process{Args: []string{"u16find", option}, Stdout: &text, Stderr: os.Stderr, LookupEnv: os.LookupEnv}) != 0 {
			log.Fatalf("u16find %s failed", option)
		}
		if err := os.WriteFile(filepath.Join(os.Args[1], name), text.Bytes(), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
