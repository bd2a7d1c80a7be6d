package cli

import (
	"fmt"

	"github.com/u16find/u16find/internal/search"
)

var tailFlags = [...]flag{
	{long: "tail", arg: "FROM", optional: true, choices: "start end", help: "search files from start or end, then as they grow",
		manual: "A line is judged once it has ended. After a rotation the old file is finished, and the new one is read from its start, " +
			"as is a truncated one. A missing file is waited for, and -r takes up new files. " +
			"It ends at the first match with -q, and with -m or -l once every file has had its matches.",
		set: func(s *settings, v string) error {
			i, err := choose("tail", v, []string{"start", "end"})
			s.command.Tail = &search.Tailing{FromEnd: i == 1}
			return err
		}},
}

// needingAnEnd lists the options that need the end of an input, or of the search.
var needingAnEnd = [...]struct{ long, shown string }{
	{"count", "-c"}, {"count-matches", "--count-matches"}, {"count-needles", "--count-needles"}, {"files-without-match", "-L"},
	{"range", "--range"}, {"pre", "--pre"}, {"stats", "--stats"}, {"explain", "--explain"},
}

// planTail checks the options that go with --tail.
func (s *settings) planTail() error {
	c := &s.command
	if c.Tail == nil {
		return nil
	}
	for _, o := range &needingAnEnd {
		if uses(s.options, o.long) && (o.long != "pre" || c.Pre.Command != "") {
			return fmt.Errorf("--tail cannot be used with %s, which needs the end of the input", o.shown)
		}
	}
	c.Meter.Stop()
	c.Meter = nil
	return nil
}
