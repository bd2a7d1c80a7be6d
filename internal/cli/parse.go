package cli

import (
	stdflag "flag"
	"fmt"

	urfave "github.com/urfave/cli/v2"
)

// parse applies the config file and then args to s, and returns the operands.
func (s *settings) parse(p *Process, args []string) ([]string, error) {
	_, posix := p.LookupEnv("POSIXLY_CORRECT")
	typed, operands, err := readArguments(args, posix)
	if err != nil {
		return nil, fmt.Errorf("%w; try '%s --help'", err, s.command.Program)
	}
	var configured []option
	if path := p.getenv(configVariable); path != "" && s.wantsConfig(typed) {
		if configured, err = readConfig(path); err != nil {
			return nil, err
		}
	}
	s.recursionTyped = uses(typed, "recursive", "dereference-recursive", "directories")
	s.options = withoutCancelled(append(configured, typed...))
	return operands, s.apply(s.options)
}

// apply hands the options to urfave/cli in order. Only those in use are declared,
// and no App is run: its templates make the linker keep every exported method,
// which adds 2 MB to the program and slows each start.
func (s *settings) apply(options []option) error {
	set := stdflag.NewFlagSet(programName, stdflag.ContinueOnError)
	context := urfave.NewContext(nil, set, nil)
	for _, o := range options {
		if set.Lookup(o.flag.long) == nil {
			if err := o.flag.declare(s).Apply(set); err != nil {
				return err
			}
		}
		if o.flag.arg == "" {
			o.value = "true"
		}
		if err := context.Set(o.flag.long, o.value); err != nil {
			return o.origin.blame(err)
		}
	}
	return nil
}

// declare returns the library's flag for a row of the table.
func (f *flag) declare(s *settings) urfave.Flag {
	if f.toggle != nil {
		return &urfave.BoolFlag{Name: f.long, Destination: f.toggle(s)}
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
	if v.flag.set == nil {
		v.flag.on(v.settings)
		return nil
	}
	return v.flag.set(v.settings, value)
}
