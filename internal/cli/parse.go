package cli

import (
	stdflag "flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// parse applies the config file and then args to s, and returns the operands.
func (s *settings) parse(p *Process, args []string) ([]string, error) {
	operands, err := s.dialect.read(s, p, args)
	if err == nil {
		err = s.apply(s.options)
	}
	if err == nil {
		err = s.selectFiles()
	}
	return operands, err
}

func readAsGNU(s *settings, p *Process, args []string) ([]string, error) {
	_, posix := p.LookupEnv("POSIXLY_CORRECT")
	typed, operands, err := s.dialect.readArguments(args, posix)
	if err != nil {
		return nil, fmt.Errorf("%w; try '%s --help'", err, s.dialect.name)
	}
	configured, err := s.dialect.readConfig(p, typed)
	if err != nil {
		return nil, err
	}
	s.recursionTyped = uses(typed, "recursive", "dereference-recursive", "directories")
	s.options = withoutCancelled(append(configured, typed...))
	return operands, nil
}

// apply hands the options to urfave/cli in order. Only those in use are declared,
// and no App is run: its templates make the linker keep every exported method,
// which adds 2 MB to the program and slows each start.
func (s *settings) apply(options []option) error {
	set := stdflag.NewFlagSet(s.dialect.name, stdflag.ContinueOnError)
	s.given = urfave.NewContext(nil, set, nil)
	for _, o := range options {
		if set.Lookup(o.flag.long) == nil {
			if err := o.flag.declare(s).Apply(set); err != nil {
				return err
			}
		}
		if o.flag.arg == "" {
			o.value = strconv.FormatBool(!o.negated)
		}
		if err := s.given.Set(o.flag.long, o.value); err != nil {
			return o.blame(err)
		}
	}
	return nil
}

// isGiven reports whether any of the named flags is in force.
func (s *settings) isGiven(names ...string) bool { return slices.ContainsFunc(names, s.given.IsSet) }

// declare returns the library's flag for a row of the table.
func (f *flag) declare(s *settings) urfave.Flag {
	switch {
	case f.toggle != nil:
		return &urfave.BoolFlag{Name: f.long, Destination: f.toggle(s)}
	case f.text != nil:
		return &urfave.StringFlag{Name: f.long, Destination: f.text(s)}
	case f.set == nil && f.on == nil && f.turn == nil && f.pick == nil && f.list == nil:
		return &urfave.BoolFlag{Name: f.long}
	}
	// Unlike the library's slice flags, a generic one passes a value on byte for byte.
	return &urfave.GenericFlag{Name: f.long, Value: setter{s, f}}
}

// A setter is the value of a flag that has code of its own.
type setter struct {
	settings *settings
	flag     *flag
}

func (setter) String() string { return "" }

func (v setter) Set(value string) error {
	switch f := v.flag; {
	case f.set != nil:
		return f.set(v.settings, value)
	case f.pick != nil:
		i, err := choose(f.long, value, strings.Fields(f.choices))
		f.pick(v.settings, i)
		return err
	case f.list != nil:
		*f.list(v.settings) = append(*f.list(v.settings), value)
	case f.turn != nil:
		f.turn(v.settings, value == "true")
	default:
		f.on(v.settings)
	}
	return nil
}
