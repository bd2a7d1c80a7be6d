package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An option is one use of a flag.
type option struct {
	flag     *flag
	value    string
	cancels  bool   // it is the flag's --no- form
	negated  bool   // it is the flag's negation
	spelling string // as it was typed, if messages are to name that
	origin   place
}

// blame makes err name the option, or where it comes from.
func (o option) blame(err error) error {
	if o.spelling != "" {
		return fmt.Errorf("error parsing flag %s: %w", o.spelling, err)
	}
	return o.origin.blame(err)
}

// getopt reads arguments by GNU's rules: bundles, attached values, -NUM,
// abbreviations and, unless posix, options after operands.
type getopt struct {
	dialect  *dialect
	args     []string
	options  []option
	operands []string
}

func (d *dialect) readArguments(args []string, posix bool) ([]option, []string, error) {
	g := getopt{dialect: d, args: args}
	return g.read(g.option, posix)
}

// read parts the arguments into operands and options, which it gives to take. Under posix the
// first operand ends the options.
func (g *getopt) read(take func(arg string) error, posix bool) ([]option, []string, error) {
	for len(g.args) > 0 {
		arg := g.shift()
		var err error
		switch {
		case arg == "--":
			return g.options, append(g.operands, g.args...), nil
		case len(arg) > 1 && arg[0] == '-':
			err = take(arg)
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

// option reads an argument that starts with a hyphen.
func (g *getopt) option(arg string) error {
	if name, isLong := strings.CutPrefix(arg, "--"); isLong {
		return g.long(name)
	}
	return g.bundle(arg[1:])
}

func (g *getopt) long(arg string) error {
	name, value, attached := strings.Cut(arg, "=")
	f, err := g.dialect.findLong(name)
	if borrowed, negated := g.dialect.findBorrowed(name); borrowed != nil {
		if f, err = borrowed, nil; negated && !attached {
			g.options = append(g.options, option{flag: f, negated: true})
			return nil
		}
	}
	if errors.Is(err, errUnknownOption) && !attached {
		if cancelled := g.dialect.findCancelled(name); cancelled != nil {
			g.options = append(g.options, option{flag: cancelled, cancels: true})
			return nil
		}
	}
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
	g.options = append(g.options, option{flag: f, value: value})
	return nil
}

// withoutCancelled drops each --no-NAME, and the uses of NAME before it.
func withoutCancelled(options []option) []option {
	kept := make([]option, 0, len(options))
	for _, o := range options {
		if o.cancels {
			kept = slices.DeleteFunc(kept, func(earlier option) bool { return earlier.flag == o.flag })
		} else {
			kept = append(kept, o)
		}
	}
	return kept
}

func (g *getopt) bundle(letters string) error {
	for letters != "" {
		if rest := strings.TrimLeft(letters, "0123456789"); rest != letters {
			g.options = append(g.options, option{flag: g.dialect.flags.withLetter('C'), value: strings.TrimSuffix(letters, rest)})
			letters = rest
			continue
		}
		letter, value := letters[0], ""
		f := g.dialect.flags.withLetter(letter)
		letters = letters[1:]
		switch {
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
		g.options = append(g.options, option{flag: f, value: value})
	}
	return nil
}
