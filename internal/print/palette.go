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
	malformed := fmt.Errorf("invalid color setting '%s': want TYPE:none, or TYPE:fg, :bg or :style and then :VALUE", setting)
	if len(fields) < 2 || len(fields) > 3 {
		return malformed
	}
	target := map[string]*pen{"path": &p.path, "line": &p.line, "column": &p.column, "match": &p.match, "highlight": &p.highlight}[fields[0]]
	switch ground := slices.Index([]string{"fg", "bg"}, fields[1]); {
	case target == nil:
		return fmt.Errorf("unrecognized output type '%s': want path, line, column, match or highlight", fields[0])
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
			return fmt.Errorf("unrecognized style '%s': want one of %s, or that after no", fields[2], strings.Join(styleNames[:], ", "))
		}
		target.styles[i] = !off
	default:
		return malformed
	}
	return nil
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
		if err != nil || color == "" {
			return "", fmt.Errorf("unrecognized color '%s': want one of %s, a number up to 255, or R,G,B", text, strings.Join(colorNames[:], ", "))
		}
		color += ";" + strconv.FormatUint(n, 10)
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
