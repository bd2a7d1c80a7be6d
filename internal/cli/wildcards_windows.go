package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/u16find/u16find/internal/walk"
)

const wildcards, separators = "*?", `\/`

// expandWildcards does what cmd and PowerShell leave to the program. No file's
// name holds * or ?, so nothing needs quoting. An operand that matches nothing
// stays, to be reported as missing.
func expandWildcards(operands []string) []string {
	expanded := make([]string, 0, len(operands))
	for _, operand := range operands {
		before := len(expanded)
		// The volume is set aside for the question mark of \\?\C:.
		volume := filepath.VolumeName(operand)
		if rest := operand[len(volume):]; strings.ContainsAny(rest, wildcards) {
			expanded = appendMatches(expanded, volume, rest)
		}
		if len(expanded) == before {
			expanded = append(expanded, operand)
		}
	}
	return expanded
}

// appendMatches appends, in order of name, the paths that exist and consist of
// prefix and a match for pattern. What was typed is kept as it was typed.
func appendMatches(paths []string, prefix, pattern string) []string {
	wild := strings.IndexAny(pattern, wildcards)
	if wild < 0 {
		path := prefix + pattern
		if path == "-" { // a file, not standard input
			path = `.\-`
		}
		if _, err := os.Lstat(path); os.IsNotExist(err) {
			return paths
		}
		return append(paths, path)
	}
	start, end := strings.LastIndexAny(pattern[:wild], separators)+1, len(pattern)
	if i := strings.IndexAny(pattern[wild:], separators); i >= 0 {
		end = wild + i
	}
	prefix += pattern[:start]
	// As in a shell, a directory that cannot be listed has no matches.
	entries, _ := os.ReadDir(filepath.Clean(prefix))
	for _, entry := range entries {
		if (end == len(pattern) || !entry.Type().IsRegular()) && matchesName(pattern[start:end], entry.Name()) {
			paths = appendMatches(paths, prefix+entry.Name(), pattern[end:])
		}
	}
	return paths
}

// matchesName follows the habits of Windows: case is ignored, brackets are
// ordinary, and a final .* also matches a name with no extension.
func matchesName(pattern, name string) bool {
	pattern, name = strings.ReplaceAll(strings.ToUpper(pattern), "[", `\[`), strings.ToUpper(name)
	whole, stem := walk.NewGlob(pattern), walk.NewGlob(strings.TrimSuffix(pattern, ".*"))
	return whole.Match(name) || stem.Match(name)
}
