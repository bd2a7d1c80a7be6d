package cli

import (
	"fmt"
	"io"
	"slices"

	urfave "github.com/urfave/cli/v2"
)

// parse applies args to s, in order, and returns the operands.
func (s *settings) parse(args []string, posix bool) ([]string, error) {
	options, operands, err := readArguments(args, posix)
	if err != nil {
		return nil, fmt.Errorf("%w; try '%s --help'", err, s.command.Program)
	}
	// urfave/cli cannot read getopt's syntax, so it gets "--long=value ... --
	// operands". It is told only of the flags in use, which saves start-up time.
	app := &urfave.App{
		Name: programName, HideHelp: true, HideHelpCommand: true, HideVersion: true,
		Writer: io.Discard, ErrWriter: io.Discard,
		OnUsageError: func(_ *urfave.Context, err error, _ bool) error { return err },
		Action: func(c *urfave.Context) error {
			operands = c.Args().Slice()
			return nil
		},
	}
	canonical := append(make([]string, 0, len(options)+len(operands)+2), programName)
	var declared []*flag
	var refusal error
	for _, o := range options {
		// The prefix keeps "help" and "version" from the library, which would claim them.
		name := "o-" + o.flag.long
		if canonical = append(canonical, "--"+name+"="+o.value); !slices.Contains(declared, o.flag) {
			declared = append(declared, o.flag)
			app.Flags = append(app.Flags, &urfave.GenericFlag{Name: name, Value: &setter{s, o.flag, &refusal}})
		}
	}
	err = app.Run(append(append(canonical, "--"), operands...))
	if refusal != nil {
		err = refusal
	}
	return operands, err
}

// A setter is the library's handle on a flag. Unlike its slice flags, a generic
// one passes a value on byte for byte.
type setter struct {
	settings *settings
	flag     *flag
	refusal  *error // the flag's own error, which the library would reword
}

func (v *setter) String() string { return "" }

func (v *setter) Set(value string) error {
	if v.flag.set == nil {
		v.flag.on(v.settings)
		return nil
	}
	*v.refusal = v.flag.set(v.settings, value)
	return *v.refusal
}
