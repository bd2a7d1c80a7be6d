package ignore

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/walk/glob"
)

// A gitConfig gathers the few settings of git that bear on ignoring.
type gitConfig struct {
	*reader
	gitDir, typedDir string
	files            int // how many were included

	remotes        []string // their URLs
	asksForRemotes bool

	excludesFile string
	ignoreCase   bool
	perWorktree  bool
}

// Files may include each other. The depth is git's own limit.
const maxIncludeDepth, maxIncludes = 10, 1000

// readAll applies the settings of the system, the user, the repository and its worktree.
func (c *gitConfig) readAll(commonDir string) {
	c.excludesFile, c.ignoreCase, c.files = c.userFile("ignore"), false, 0
	for _, path := range append(c.configFiles(), filepath.Join(commonDir, "config")) {
		c.read(path, 0)
	}
	if c.perWorktree {
		c.read(filepath.Join(c.gitDir, "config.worktree"), 0)
	}
}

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
		case "remote.url":
			c.remotes = append(c.remotes, s.value)
		case "include.path", "includeif.path":
			wanted := s.section == "include" || c.holds(s.subsection, path)
			if wanted && depth < maxIncludeDepth && c.files < maxIncludes {
				c.files++
				c.read(from(filepath.Dir(path), c.expandHome(s.value)), depth+1)
			}
		}
	}
}

// holds reports whether the condition of an includeIf in the file at path is met.
func (c *gitConfig) holds(condition, path string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	switch kind {
	case "gitdir":
		return c.isIn(glob.Git, pattern, path)
	case "gitdir/i":
		return c.isIn(glob.Git|glob.Folded, pattern, path)
	case "onbranch":
		branch, ok := strings.CutPrefix(strings.TrimSpace(c.readText(filepath.Join(c.gitDir, "HEAD"))), "ref: refs/heads/")
		return ok && matchesAny(glob.Git, withContents(pattern), branch)
	case "hasconfig":
		c.asksForRemotes = true
		pattern, ok := strings.CutPrefix(pattern, "remote.*.url:")
		return ok && matchesAny(glob.Git, pattern, c.remotes...)
	}
	return false
}

// isIn reports whether the repository is where a pattern in the file at path says,
// by its real path or by the one with links in it.
func (c *gitConfig) isIn(syntax glob.Syntax, pattern, path string) bool {
	switch {
	case strings.HasPrefix(pattern, "~/"):
		pattern = glob.Escape(realPath(c.home())) + pattern[1:]
	case strings.HasPrefix(pattern, "./"):
		pattern = glob.Escape(filepath.ToSlash(filepath.Dir(realPath(path)))) + pattern[1:]
	case !filepath.IsAbs(pattern) && !strings.HasPrefix(pattern, "/"):
		pattern = "**/" + pattern
	}
	return matchesAny(syntax, withContents(pattern), realPath(c.gitDir), filepath.ToSlash(c.typedDir))
}

// realPath returns an absolute path with slashes, and as far as can be without links.
func realPath(path string) string {
	resolved, _ := Resolve(path) // with no working directory there is no path to match
	return filepath.ToSlash(resolved)
}

// withContents makes a pattern with a final slash take all that is below.
func withContents(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		return pattern + "**"
	}
	return pattern
}

func matchesAny(syntax glob.Syntax, pattern string, texts ...string) bool {
	compiled, err := syntax.Compile(pattern)
	return err == nil && slices.ContainsFunc(texts, func(text string) bool { return compiled.Match(syntax.Name(text)) })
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
			if s.key != "" && (s.subsection == "" || s.section == "includeif" || s.section == "remote") && !yield(s) {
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
