package print

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A LinkFormat makes a URL of a file's path, a line and a column, for a terminal
// that has OSC 8 hyperlinks.
type LinkFormat struct {
	Host, WSLPrefix string // the values of {host} and {wslprefix}
	parts           []linkPart
}

// A linkPart is some text, and the variable that follows it, if one does.
type linkPart struct{ text, variable string }

// LinkAliases names the formats that are built in.
const LinkAliases = "default none cursor file grep+ kitty macvim textmate vscode vscode-insiders vscodium"

func expandLinkAlias(name string) string {
	const query = "://open?url=file://{path}&line={line}&column={column}"
	switch name {
	case "none":
		return ""
	case "default", "file":
		if name == "default" && runtime.GOOS == "windows" {
			return "file://{path}"
		}
		return "file://{host}{path}"
	case "kitty":
		return "file://{host}{path}#{line}"
	case "grep+":
		return "grep+://{path}:{line}"
	case "macvim":
		return "mvim" + query
	case "textmate":
		return "txmt" + query
	case "cursor", "vscode", "vscode-insiders", "vscodium":
		return name + "://file{path}:{line}:{column}"
	}
	return name
}

// ParseLinkFormat reads a format or one of LinkAliases. It returns nil for no links.
func ParseLinkFormat(format string) (*LinkFormat, error) {
	if format = expandLinkAlias(format); format == "" {
		return nil, nil //nolint:nilnil // no format is a valid choice
	}
	f, text := new(LinkFormat), ""
	for rest := format; rest != ""; {
		name, after, closed := strings.Cut(rest[1:], "}")
		switch {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			text, rest = text+rest[:1], rest[2:]
		case rest[0] == '}', rest[0] == '{' && !closed:
			return nil, errors.New("invalid hyperlink format: a brace has no partner; write {{ or }} for one that stands for itself")
		case rest[0] != '{':
			text, rest = text+rest[:1], rest[1:]
		case !slices.Contains([]string{"path", "line", "column", "host", "wslprefix"}, name):
			return nil, fmt.Errorf("invalid hyperlink format variable '%s': want path, line, column, host or wslprefix", name)
		default:
			f.parts, text, rest = append(f.parts, linkPart{text, name}), "", after
		}
	}
	f.parts = append(f.parts, linkPart{text: text})
	scheme, _, found := strings.Cut(f.parts[0].text, ":")
	switch {
	case !f.Uses("path"):
		return nil, errors.New("invalid hyperlink format: it must have {path}, or be one of " + LinkAliases)
	case f.Uses("column") && !f.Uses("line"):
		return nil, errors.New("invalid hyperlink format: {column} needs {line}")
	case !found || scheme == "" || strings.Trim(scheme, alphanumerics+"+-.") != "":
		return nil, errors.New("invalid hyperlink format: it must start with a URL scheme, as file://{path} does")
	}
	return f, nil
}

const alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Uses reports whether the format has a variable.
func (f *LinkFormat) Uses(variable string) bool {
	return slices.ContainsFunc(f.parts, func(p linkPart) bool { return p.variable == variable })
}

// linkTarget returns the value of {path} for a file, or "" if there is no such file.
func linkTarget(name string) string {
	path, err := filepath.Abs(name)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return ""
	}
	var target strings.Builder
	if path = filepath.ToSlash(path); path[0] != '/' {
		target.WriteByte('/')
	}
	// Beyond ASCII, only the bytes of a C1 control could end the sequence early.
	harmless := Escape(path) == path
	for _, c := range []byte(path) {
		if c >= 0x80 && harmless || strings.IndexByte(alphanumerics+"/:-._~", c) >= 0 {
			target.WriteByte(c)
		} else {
			fmt.Fprintf(&target, "%%%02X", c)
		}
	}
	return target.String()
}

const linkEnd = "\x1b]8;;\x1b\\"

// appendStart appends what starts a link. A line or a column of 0 is not known.
func (f *LinkFormat) appendStart(b []byte, target string, line int64, column int) []byte {
	b = append(b, "\x1b]8;;"...)
	for _, part := range f.parts {
		switch b = append(b, part.text...); part.variable {
		case "path":
			b = append(b, target...)
		case "line":
			b = appendDecimal(b, max(line, 1))
		case "column":
			b = appendDecimal(b, int64(max(column, 1)))
		case "host":
			b = append(b, f.Host...)
		case "wslprefix":
			b = append(b, f.WSLPrefix...)
		}
	}
	return append(b, "\x1b\\"...)
}
