package cli

import (
	"slices"
	"strings"
	"testing"
)

// Whatever is added to the table, even a flag named after an abbreviation, each
// abbreviation that worked keeps its meaning.
func TestNewFlagsLeaveAbbreviationsAlone(t *testing.T) {
	meanings := map[string]*flag{}
	var intruders []flag
	for name := range strings.FieldsSeq(strings.Join(generations[:], " ")) {
		if flagNamed(name) == nil {
			t.Fatalf("--%s was released, and is gone", name)
		}
		for n := 1; n <= len(name); n++ {
			if f, err := findLong(name[:n]); err == nil && isReleased(f.long) {
				meanings[name[:n]] = f
			}
			intruders = append(intruders, flag{long: name[:n]}, flag{long: name[:n] + "-new"})
		}
	}
	last := &sections[len(sections)-1]
	saved := last.flags
	defer func() { last.flags = saved }()
	last.flags = slices.Concat(saved, intruders)
	for abbreviation, want := range meanings {
		if got, err := findLong(abbreviation); err != nil || got.long != want.long {
			t.Errorf("--%s no longer means --%s: %v", abbreviation, want.long, err)
		}
	}
}

func TestReleasedAbbreviations(t *testing.T) {
	for abbreviation, want := range map[string]string{
		"a": "after-context", "ig": "ignore-case", "ignore": "ignore-case", "no-ignore": "no-ignore-case", "he": "help",
		"t": "text", "th": "threads", "p": "perl-regexp", "g": "group-separator", "byte": "byte-offset", "rec": "recursive",
		"max": "max-count", "max-l": "max-line", "cou": "count", "st": "stats", "s": "silent", "no-p": "no-progress",
	} {
		if got, err := findLong(abbreviation); got != flagNamed(want) {
			t.Errorf("--%s does not mean --%s: %v", abbreviation, want, err)
		}
	}
}

func TestEverySwitchCanBeCancelled(t *testing.T) {
	for f := range documentedFlags {
		if f.arg != "" || f.noLong || flagNamed("no-"+f.long) != nil {
			continue
		}
		options, _, err := readArguments([]string{"--" + f.long, "--no-" + f.long}, false)
		if err != nil || len(withoutCancelled(options)) != 0 {
			t.Errorf("--no-%s does not cancel --%[1]s: %v", f.long, err)
		}
	}
}
