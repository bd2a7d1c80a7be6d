package print

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Palette holds the colours of ripgrep's --colors.
type Palette struct{ path, line, column, match, highlight pen }

// A pen is a foreground, a background and some styles. A colour is empty, one of
// colorNames, or the SGR parameters that follow 38 or 48.
type pen struct {
	colors [2]string
	styles [len(styleNames)]bool
}

var (
	colorNames = [...]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
	styleNames = [...]string{"bold", "italic", "underline", "intense"}
)

const bold, intense = 0, 3

// NewPalette returns ripgrep's default colours for a system, such as runtime.GOOS.
func NewPalette(system string) *Palette {
	p := new(Palette)
	p.path.colors[0], p.line.colors[0], p.match.colors[0], p.match.styles[bold] = "magenta", "green", "red", true
	if system == "windows" {
		p.path.colors[0] = "cyan" // PowerShell shows magenta as its background
	}
	return p
}

// Set applies a setting such as match:fg:blue, line:style:bold or path:none.
func (p *Palette) Set(setting string) error {
	fields := strings.Split(strings.ToLower(setting), ":")
	malformed := fmt.Errorf("invalid color spec format: '%s'. Valid format is '(path|line|column|match|highlight):(fg|bg|style):(value)'.", setting) //nolint:staticcheck,revive // ripgrep's words
	if len(fields) < 2 || len(fields) > 3 {
		return malformed
	}
	target := map[string]*pen{"path": &p.path, "line": &p.line, "column": &p.column, "match": &p.match, "highlight": &p.highlight}[fields[0]]
	switch ground := slices.Index([]string{"fg", "bg"}, fields[1]); {
	case target == nil:
		return unrecognized("output type", fields[0], "path, line, column, match, highlight.")
	case fields[1] == "none":
		*target = pen{}
	case len(fields) == 3 && ground >= 0:
		color, err := parseColor(fields[2])
		target.colors[ground] = color
		return err
	case len(fields) == 3 && fields[1] == "style":
		name, off := strings.CutPrefix(fields[2], "no")
		i := slices.Index(styleNames[:], name)
		if i < 0 {
			return unrecognized("style attribute", fields[2], "nobold, bold, nointense, intense, nounderline, underline, noitalic, italic.")
		}
		target.styles[i] = !off
	case ground < 0 && fields[1] != "style":
		return unrecognized("spec type", fields[1], "fg, bg, style, none.")
	default:
		return malformed
	}
	return nil
}

func unrecognized(what, value, choices string) error {
	return fmt.Errorf("unrecognized %s '%s'. Choose from: %s", what, value, choices)
}

func parseColor(text string) (string, error) {
	if slices.Contains(colorNames[:], text) {
		return text, nil
	}
	numbers := strings.Split(text, ",")
	color := map[int]string{1: "5", 3: "2"}[len(numbers)]
	for _, number := range numbers {
		base := 10
		if digits, isHex := strings.CutPrefix(number, "0x"); isHex {
			number, base = digits, 16
		}
		n, err := strconv.ParseUint(number, base, 8)
		switch {
		case err == nil && color != "":
			color += ";" + strconv.FormatUint(n, 10)
		case len(numbers) > 1:
			return "", fmt.Errorf("unrecognized RGB color triple, should be '[0-255],[0-255],[0-255]' (or a hex triple), but is '%s'", text)
		case strings.Trim(text, "0123456789abcdef") == "":
			return "", fmt.Errorf("unrecognized ansi256 color number, should be '[0-255]' (or a hex number), but is '%s'", text)
		default:
			return "", unrecognized("color name", text, "black, blue, green, red, cyan, magenta, yellow, white")
		}
	}
	return color, nil
}

func (p *pen) isSet() bool { return *p != pen{} }

// ink returns the pen's escape sequences, which start from a reset as ripgrep's do.
func (p *pen) ink() ink {
	const reset = "\x1b[0m"
	on := reset
	for i, parameter := range [...]string{"1", "3", "4"} {
		if p.styles[i] {
			on += "\x1b[" + parameter + "m"
		}
	}
	for ground, color := range p.colors {
		switch i := slices.Index(colorNames[:], color); {
		case color == "":
		case i < 0:
			on += fmt.Sprintf("\x1b[%d8;%sm", 3+ground, color)
		case p.styles[intense]:
			on += fmt.Sprintf("\x1b[%d8;5;%dm", 3+ground, len(colorNames)+i)
		default:
			on += fmt.Sprintf("\x1b[%d%dm", 3+ground, i)
		}
	}
	return ink{on, reset}
}
