package cli

import (
	"math"
	"slices"
	"strings"
	"testing"
)

var own = dialectOf(programName)

func TestReadArguments(t *testing.T) {
	for _, c := range []struct {
		args  string
		posix bool
		want  string // options, a bar and operands; or the error
	}{
		{args: "-nA3 x", want: "line-number= after-context=3 | x"},
		{args: "-ein -e -v", want: "regexp=in regexp=-v |"},
		{args: "-12n3", want: "context=12 line-number= context=3 |"},
		{args: "x - -y f", want: "ignore-case= | x - f"},
		{args: "-i x -n -- f", posix: true, want: "ignore-case= | x -n -- f"},
		{args: "-e -- -- -- -n", want: "regexp=-- | -- -n"},
		{args: "--regexp=a=b --label= --label x", want: "regexp=a=b label= label=x |"},
		{args: "--color never --colour=never", want: "color=auto color=never | never"},
		{args: "--max=1 --max-l=2 --fi", want: "option '--fi' is ambiguous"},
		{args: "--max=1 --max-l=2 --fir --null --sil", want: "max-count=1 max-line=2 first= null= quiet= |"},
		{args: "-nc -e a --no-line-number --no-regexp -e b --no-json", want: "count= regexp=b |"},
		{args: "-n --no-line-num -n", want: "line-number= |"},
		{args: "--no-color", want: "unrecognized option '--no-color'"},
		{args: "--no-count=1", want: "unrecognized option '--no-count'"},
		{args: "--skip-binary", want: "unrecognized option '--skip-binary'"},
		{args: "--count=", want: "option '--count' doesn't allow an argument"},
		{args: "--file", want: "option '--file' requires an argument"},
		{args: "-nf", want: "option requires an argument -- 'f'"},
		{args: "-n-", want: "invalid option -- '-'"},
	} {
		options, operands, err := own.readArguments(strings.Fields(c.args), c.posix)
		var words []string
		for _, o := range withoutCancelled(options) {
			words = append(words, o.flag.long+"="+o.value)
		}
		got := strings.Join(slices.Concat(words, []string{"|"}, operands), " ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ";")
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.args, got, c.want)
		}
	}
}

func TestEveryNameFindsItsOwnFlag(t *testing.T) {
	for f := range own.flags.all {
		for _, letter := range []byte(f.short) {
			if own.flags.withLetter(letter) != f {
				t.Errorf("-%c is not --%s", letter, f.long)
			}
		}
		if found, err := own.findLong(f.long); found != f && !f.noLong {
			t.Errorf("--%s: %v", f.long, err)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"1": 1, "10B": 10, "64k": 64 << 10, "2MB": 2 << 20, "3GiB": 3 << 30, "99999999999T": math.MaxInt64 >> 40 << 40,
		"": 0, "0": 0, "-1": 0, "K": 0, "5i": 0, "1.5G": 0, "1KK": 0,
	} {
		var got int64
		if err := parsePositive("size", text, true, &got); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}

// FuzzArguments checks that any options, typed or in a config file, are either
// applied or refused with a message.
func FuzzArguments(f *testing.F) {
	for _, seed := range []string{
		"-nA3 x f", "-e a,b -e\xff -e= -- -- -h", "help h", "-12 --col --max-l=1K", "--help -V",
		"-g {a,[!b]}/** -tgo --no-glob", "--label  --include=[ -m x -d r",
	} {
		f.Add(strings.ReplaceAll(seed, " ", "\n"), false)
	}
	f.Fuzz(func(t *testing.T, text string, posix bool) {
		args := strings.Split(text, "\n")
		typed, _, typedErr := own.readArguments(args, posix)
		configured, _, configErr := own.readConfigLine(args[0], args[1:])
		options := withoutCancelled(append(configured, typed...))
		if slices.ContainsFunc(options, func(o option) bool { return o.flag.takesFile() }) {
			t.Skip("it would read a file")
		}
		for _, err := range []error{typedErr, configErr, newSettings(own, &Process{}).apply(options)} {
			if err != nil && err.Error() == "" {
				t.Error("an error says nothing")
			}
		}
	})
}
