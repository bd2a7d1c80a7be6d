package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const ripgrepConfigVariable = "RIPGREP_CONFIG_PATH"

// readAsRipgrep reads the arguments in the config file, and then those typed.
func readAsRipgrep(s *settings, p *Process, args []string) (operands []string, err error) {
	if s.options, operands, err = s.dialect.readRipgrepArguments(args); err != nil {
		return nil, err
	}
	path := p.getenv(s.dialect.configVariable)
	if path == "" || uses(s.options, "no-config", "help", "version", "pcre2-version") {
		return operands, nil
	}
	lines, err := configLines(path)
	if err != nil { // ripgrep goes on without it
		s.say(p, fmt.Sprintf("failed to read the file specified in %s: %s: %s", s.dialect.configVariable, path, s.command.Cause(err)))
	}
	lines = slices.DeleteFunc(lines, isConfigComment)
	s.options, operands, err = s.dialect.readRipgrepArguments(append(lines, args...))
	return operands, err
}

// readRipgrepArguments reads arguments by ripgrep's rules. Unlike GNU's they have no
// abbreviations and no -NUM, and a letter's value may follow an =.
func (d *dialect) readRipgrepArguments(args []string) ([]option, []string, error) {
	g := getopt{dialect: d, args: args}
	return g.read(g.ripgrepOption, false)
}

func (g *getopt) ripgrepOption(arg string) error {
	if strings.HasPrefix(arg, "--") {
		return g.ripgrepLong(arg)
	}
	return g.ripgrepBundle(arg[1:])
}

func (g *getopt) ripgrepLong(arg string) error {
	spelling, value, attached := strings.Cut(arg, "=")
	f, negated := g.dialect.flags.exactly(spelling[2:])
	switch {
	case f == nil:
		return fmt.Errorf("unrecognized flag %s%s", spelling, g.dialect.nearest(spelling[2:]))
	case attached && (f.arg == "" || negated):
		return fmt.Errorf("invalid CLI arguments: unexpected argument for option '%s': %q", spelling, value)
	}
	return g.addRipgrepOption(option{flag: f, value: value, negated: negated, spelling: spelling}, attached)
}

func (g *getopt) ripgrepBundle(letters string) error {
	for letters != "" {
		_, size := utf8.DecodeRuneInString(letters)
		o := option{flag: g.dialect.flags.withLetter(letters[0]), spelling: "-" + letters[:size]}
		if o.flag == nil {
			return fmt.Errorf("unrecognized flag %s", o.spelling)
		}
		letters = letters[1:]
		attached := o.flag.arg != "" && letters != ""
		if attached {
			o.value, letters = strings.TrimPrefix(letters, "="), ""
		}
		if err := g.addRipgrepOption(o, attached); err != nil {
			return err
		}
	}
	return nil
}

// addRipgrepOption adds o, with the next argument as its value if it still needs one.
func (g *getopt) addRipgrepOption(o option, attached bool) error {
	if o.flag.arg != "" && !o.negated && !attached {
		if len(g.args) == 0 {
			return fmt.Errorf("missing value for flag %s: missing argument for option '%[1]s'", o.spelling)
		}
		o.value = g.shift()
	}
	if o.flag.pick != nil && !slices.Contains(strings.Fields(o.flag.choices), o.value) {
		return o.blame(fmt.Errorf("choice '%s' is unrecognized", o.value))
	}
	g.options = append(g.options, o)
	return nil
}
