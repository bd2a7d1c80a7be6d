package cli

import (
	"fmt"
	"strings"
)

// An option is one use of a flag.
type option struct {
	flag  *flag
	value string
}

// getopt reads arguments by GNU's rules: bundles, attached values, -NUM,
// abbreviations and, unless posix, options after operands.
type getopt struct {
	args     []string
	options  []option
	operands []string
}

func readArguments(args []string, posix bool) ([]option, []string, error) {
	g := getopt{args: args}
	for len(g.args) > 0 {
		arg := g.shift()
		var err error
		switch {
		case arg == "--":
			return g.options, append(g.operands, g.args...), nil
		case strings.HasPrefix(arg, "--"):
			err = g.long(arg[2:])
		case len(arg) > 1 && arg[0] == '-':
			err = g.bundle(arg[1:])
		case posix:
			return g.options, append([]string{arg}, g.args...), nil
		default:
			g.operands = append(g.operands, arg)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return g.options, g.operands, nil
}

func (g *getopt) shift() (arg string) {
	arg, g.args = g.args[0], g.args[1:]
	return arg
}

func (g *getopt) long(arg string) error {
	name, value, attached := strings.Cut(arg, "=")
	f, err := findLong(name)
	switch {
	case err != nil:
		return err
	case f.arg == "" && attached:
		return fmt.Errorf("option '--%s' doesn't allow an argument", f.long)
	case f.arg == "" || attached:
	case f.optional:
		value, _, _ = strings.Cut(f.choices, " ")
	case len(g.args) == 0:
		return fmt.Errorf("option '--%s' requires an argument", f.long)
	default:
		value = g.shift()
	}
	g.options = append(g.options, option{f, value})
	return nil
}

// findLong resolves a long name. An abbreviation is tried among GNU's options
// first, so that none of ours takes one away from a script.
func findLong(name string) (*flag, error) {
	var gnu, own []*flag
	for f := range allFlags {
		switch {
		case f.noLong || name == "":
		case f.long == name || f.alias == name:
			return f, nil
		case !strings.HasPrefix(f.long, name) && !strings.HasPrefix(f.alias, name):
		case f.own:
			own = append(own, f)
		default:
			gnu = append(gnu, f)
		}
	}
	if len(gnu) == 0 {
		gnu = own
	}
	switch len(gnu) {
	case 0:
		return nil, fmt.Errorf("unrecognized option '--%s'", name)
	case 1:
		return gnu[0], nil
	}
	var names string
	for _, f := range gnu {
		names += " '--" + f.long + "'"
	}
	return nil, fmt.Errorf("option '--%s' is ambiguous; possibilities:%s", name, names)
}

func (g *getopt) bundle(letters string) error {
	for letters != "" {
		if rest := strings.TrimLeft(letters, "0123456789"); rest != letters {
			g.options = append(g.options, option{findShort('C'), strings.TrimSuffix(letters, rest)})
			letters = rest
			continue
		}
		letter, value := letters[0], ""
		f := findShort(letter)
		switch letters = letters[1:]; {
		case f == nil:
			return fmt.Errorf("invalid option -- '%s'", []byte{letter})
		case f.arg == "":
		case letters != "":
			value, letters = letters, ""
		case len(g.args) == 0:
			return fmt.Errorf("option requires an argument -- '%c'", letter)
		default:
			value = g.shift()
		}
		g.options = append(g.options, option{f, value})
	}
	return nil
}

func findShort(letter byte) *flag {
	for f := range allFlags {
		if strings.IndexByte(f.short, letter) >= 0 {
			return f
		}
	}
	return nil
}
