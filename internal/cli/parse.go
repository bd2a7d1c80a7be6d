package cli

import (
	stdflag "flag"
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"
)

// parse applies args to s, in order, and returns the operands.
func (s *settings) parse(args []string, posix bool) ([]string, error) {
	options, operands, err := readArguments(args, posix)
	if err != nil {
		return nil, fmt.Errorf("%w; try '%s --help'", err, s.command.Program)
	}
	// urfave/cli cannot read getopt's syntax, so its flags get "--long=value ... --
	// operands". Only those in use are declared, and no App is run: App's templates
	// make the linker keep every exported method, which slows each start.
	set := stdflag.NewFlagSet(programName, stdflag.ContinueOnError)
	set.SetOutput(io.Discard)
	canonical := make([]string, 0, len(options)+1+len(operands))
	var refusal error
	for _, o := range withoutCancelled(options) {
		if canonical = append(canonical, "--"+o.flag.long+"="+o.value); set.Lookup(o.flag.long) != nil {
			continue
		}
		declared := urfave.GenericFlag{Name: o.flag.long, Value: &setter{s, o.flag, &refusal}}
		if err := declared.Apply(set); err != nil {
			return nil, err
		}
	}
	err = set.Parse(append(append(canonical, "--"), operands...))
	if refusal != nil {
		err = refusal
	}
	return set.Args(), err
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
