package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/search"
)

// A place is the line of a file that an option or a needle comes from. The zero
// place is the command line.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

// blame makes err name the place.
func (p place) blame(err error) error {
	if p.file == "" {
		return err
	}
	return fmt.Errorf("%v: %w", p, err)
}

// locate makes an error of planning name the lines of files that caused it.
func (s *settings) locate(planning error) error {
	if bad, ok := errors.AsType[*pipeline.ValueError](planning); ok {
		for _, o := range slices.Backward(s.options) {
			if o.value == bad.Value && uses([]option{o}, "and", "not", "record", "replace") {
				return o.origin.blame(planning)
			}
		}
	}
	return s.locateBadPatterns(planning)
}

// uses reports whether any of the options is one of the named flags.
func uses(options []option, names ...string) bool {
	return slices.ContainsFunc(options, func(o option) bool { return slices.Contains(names, o.flag.long) })
}

// readConfig returns the options in the config file, if one applies. It does not
// stand in the way of the help that would tell how to mend it.
func (d *dialect) readConfig(p *Process, typed []option) ([]option, error) {
	path := p.getenv(d.configVariable)
	if path == "" || uses(withoutCancelled(typed), "no-config", "help", "version", "man", "completion") {
		return nil, nil
	}
	lines, err := configLines(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %s (named by %s)", path, search.Cause(err), d.configVariable)
	}
	var args []string
	var places []place
	for i, line := range lines {
		if !isConfigComment(line) {
			args, places = append(args, line), append(places, place{path, i + 1})
		}
	}
	var options []option
	for len(args) > 0 {
		origin := places[len(places)-len(args)]
		var read []option
		if read, args, err = d.readConfigLine(args[0], args[1:]); err != nil {
			return nil, origin.blame(err)
		}
		for _, o := range read {
			o.origin = origin
			options = append(options, o)
		}
	}
	return options, nil
}

// configLines returns the lines of a config file, without the blanks around them.
func configLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines, err
}

func isConfigComment(line string) bool { return line == "" || line[0] == '#' }

// readConfigLine reads the options of one line. The value of the last may be the
// first of the following lines; it returns those that are left.
func (d *dialect) readConfigLine(line string, following []string) (options []option, left []string, err error) {
	if strings.Contains(line, "\x00") {
		return nil, nil, errors.New("the line holds a NUL; save the file as UTF-8, or as UTF-16 with a BOM")
	}
	for line != "" {
		word, rest := d.cutOption(line)
		if !strings.HasPrefix(word, "-") || word == "-" || word == "--" {
			return nil, nil, fmt.Errorf("'%s' is not an option; a line holds an option such as --smart-case, or starts with #", line)
		}
		g := getopt{dialect: d, args: following}
		if rest != "" {
			g.args = []string{rest}
		}
		if err := g.option(word); err != nil {
			return nil, nil, err
		}
		options = append(options, g.options...)
		switch {
		case rest == "" && len(g.args) < len(following):
			return options, g.args, nil
		case rest == "" || len(g.args) == 0:
			return options, following, checkConfigValue(options[len(options)-1].value)
		}
		line = rest
	}
	return options, following, nil
}

// cutOption splits a line after its first option. Blanks end an option, unless they
// are in a value that follows an = or a letter that takes one.
func (d *dialect) cutOption(line string) (option, rest string) {
	end := strings.IndexAny(line, " \t=")
	if end < 0 {
		return line, ""
	}
	option, rest = line[:end], strings.TrimLeft(line[end:], " \t")
	if value, ok := strings.CutPrefix(rest, "="); ok && strings.HasPrefix(option, "--") {
		return option + "=" + strings.TrimLeft(value, " \t"), ""
	}
	for i := 1; i < end-1 && line[1] != '-'; i++ {
		if f := d.flags.withLetter(line[i]); f != nil && f.arg != "" {
			return line, ""
		}
	}
	return option, rest
}

// checkConfigValue refuses a value that a shell would have read otherwise, since
// either reading may be meant, and a glob with its quotes would match nothing.
func checkConfigValue(value string) error {
	const remedy = "; if it is meant as it stands, put it alone on the next line"
	if n := len(value); n > 1 && value[0] == value[n-1] && strings.IndexByte(`'"`, value[0]) >= 0 {
		return fmt.Errorf("the value %s needs no quotes%s", value, remedy)
	}
	if strings.Contains(value, " #") || strings.Contains(value, "\t#") {
		return fmt.Errorf("the value '%s' runs into a comment, which needs a line of its own%s", value, remedy)
	}
	return nil
}
