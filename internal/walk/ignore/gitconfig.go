package ignore

import (
	"iter"
	"path/filepath"
	"strings"
)

// A gitConfig gathers the few settings of git that bear on ignoring.
type gitConfig struct {
	*reader
	gitDir string
	files  int // how many were included

	excludesFile string
	ignoreCase   bool
	perWorktree  bool
}

// Files may include each other. The depth is git's own limit.
const maxIncludeDepth, maxIncludes = 10, 1000

// read applies a file of settings, and those that it includes.
func (c *gitConfig) read(path string, depth int) {
	for s := range parseSettings(c.readText(path)) {
		switch s.section + "." + s.key {
		case "core.excludesfile":
			c.excludesFile = c.expandHome(s.value)
		case "core.ignorecase":
			c.ignoreCase = isTrue(s.value)
		case "extensions.worktreeconfig":
			c.perWorktree = isTrue(s.value)
		case "include.path", "includeif.path":
			wanted := s.section == "include" || c.holds(s.subsection, filepath.Dir(path))
			if wanted && depth < maxIncludeDepth && c.files < maxIncludes {
				c.files++
				c.read(from(filepath.Dir(path), c.expandHome(s.value)), depth+1)
			}
		}
	}
}

// holds reports whether the condition of an includeIf in a file in dir is one on
// where the repository is, and is met.
func (c *gitConfig) holds(condition, dir string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if kind != "gitdir" && kind != "gitdir/i" {
		return false
	}
	pattern = c.expandHome(pattern)
	if strings.HasPrefix(pattern, "./") {
		pattern = filepath.ToSlash(dir) + pattern[1:]
	}
	if !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	list := parseFile(pattern, kind == "gitdir/i")
	return list.Match(strings.TrimPrefix(filepath.ToSlash(c.gitDir), "/"), true) == Listed
}

func isTrue(value string) bool {
	switch strings.ToLower(value) {
	case "", "0", "false", "no", "off":
		return false
	}
	return true
}

// A setting is one assignment. Its section and key are in lower case.
type setting struct{ section, subsection, key, value string }

// parseSettings yields the settings in the text of a git config file. It leaves
// complaints about the syntax to git.
func parseSettings(text string) iter.Seq[setting] {
	return func(yield func(setting) bool) {
		var s setting
		for rest := strings.ReplaceAll(text, "\r\n", "\n"); rest != ""; {
			rest = strings.TrimLeft(rest, " \t")
			var word string
			if strings.HasPrefix(rest, "[") {
				word, rest = cutValue(rest[1:], "]")
				s.section, s.subsection, _ = strings.Cut(word, " ")
				s.section, rest = strings.ToLower(s.section), strings.TrimPrefix(rest, "]")
				continue
			}
			word, rest = cutValue(rest, "=")
			s.key, s.value = strings.ToLower(word), "true"
			if strings.HasPrefix(rest, "=") {
				s.value, rest = cutValue(rest[1:], "")
			}
			_, rest, _ = strings.Cut(rest, "\n")
			if s.key != "" && (s.subsection == "" || s.section == "includeif") && !yield(s) {
				return
			}
		}
	}
}

// cutValue reads text as far as the end of the line, a comment or one of stops. It
// undoes quotes and escapes, and drops the blanks around it.
func cutValue(text, stops string) (value, rest string) {
	var decoded []byte
	quoted, end := false, 0 // where the final blanks start
	for ; text != "" && text[0] != '\n'; text = text[1:] {
		b := text[0]
		switch {
		case b == '"':
			quoted = !quoted
		case b == '\\' && len(text) > 1:
			text = text[1:]
			if i := strings.IndexByte("ntb", text[0]); i >= 0 {
				decoded = append(decoded, "\n\t\b"[i])
			} else if text[0] != '\n' {
				decoded = append(decoded, text[0])
			}
		case quoted:
			decoded = append(decoded, b)
		case b == '#' || b == ';' || strings.IndexByte(stops, b) >= 0:
			return string(decoded[:end]), text
		case b == ' ' || b == '\t':
			if len(decoded) > 0 {
				decoded = append(decoded, ' ')
			}
			continue
		default:
			decoded = append(decoded, b)
		}
		end = len(decoded)
	}
	return string(decoded[:end]), text
}
