package cli

import (
	"slices"
	"strings"
	"testing"
)

// Whatever is added to the table, an abbreviation that GNU grep accepts keeps its meaning.
func TestGNUAbbreviationsKeepTheirMeaning(t *testing.T) {
	gnu := strings.Fields(gnuNames)
	for _, name := range gnu {
		for n := 1; n <= len(name); n++ {
			inGNU := own.flags.named(func(long string) bool { return strings.HasPrefix(long, name[:n]) && slices.Contains(gnu, long) })
			if got, err := own.findLong(name[:n]); len(inGNU) == 0 || len(inGNU) == 1 && got != inGNU[0] {
				t.Errorf("--%s does not mean --%s: %v", name[:n], name, err)
			}
		}
	}
}

func TestOtherAbbreviationsMustBeUnique(t *testing.T) {
	for abbreviation, want := range map[string]string{
		"a": "after-context", "ignore": "ignore-case", "he": "help", "t": "text", "s": "quiet", "max": "max-count",
		"th": "threads", "max-l": "max-line", "stat": "stats", "st": "", "al": "", "all": "all", "": "",
	} {
		if got, err := own.findLong(abbreviation); (err != nil) != (want == "") || err == nil && got.long != want {
			t.Errorf("--%s does not mean %q: %v", abbreviation, want, err)
		}
	}
}

func TestEverySwitchCanBeCancelled(t *testing.T) {
	for f := range own.flags.documented {
		if f.arg != "" || f.noLong || own.flags.named(func(long string) bool { return long == "no-"+f.long }) != nil {
			continue
		}
		options, _, err := own.readArguments([]string{"--" + f.long, "--no-" + f.long}, false)
		if err != nil || len(withoutCancelled(options)) != 0 {
			t.Errorf("--no-%s does not cancel --%[1]s: %v", f.long, err)
		}
	}
}
