package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/u16find/u16find/kernel"
)

// version is set by the linker in a release build.
var version string

// document returns the text that the options ask for in place of a search, if any.
func (s *settings) document() string {
	switch {
	case s.isGiven("version"):
		return s.dialect.versionText()
	case s.isGiven("pcre2-version"):
		return "PCRE2 10.45 syntax is available (from u16find's own engine)\n"
	case s.isGiven("help"):
		return s.dialect.helpText()
	case s.isGiven("man"), s.isGiven("generate") && s.completion == "":
		return s.dialect.manualText()
	case s.encodingList:
		return encodingListText()
	case s.isGiven("type-list"):
		return s.command.Walk.Selection.Table.String()
	case s.completion != "":
		return s.dialect.completionText(s.completion)
	}
	return ""
}

func (d *dialect) versionText() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); v == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		v = info.Main.Version[1:]
	}
	if v == "" {
		v = "0.1.0-dev"
	}
	if d.isRipgrep() {
		return fmt.Sprintf("ripgrep %s (%s %s)\n\nfeatures:+pcre2\nkernel: %s (%s/%s)\n", ripgrepVersion, programName, v, kernel.Vector(), runtime.GOOS, runtime.GOARCH)
	}
	return fmt.Sprintf("%s %s\nkernel: %s (%s/%s)\n", programName, v, kernel.Vector(), runtime.GOOS, runtime.GOARCH)
}

// usage returns how a flag is written, as in "-A, --after-context=NUM".
func (f *flag) usage() string {
	if f.noLong {
		return "-" + f.short
	}
	text := "--" + f.long
	if f.short != "" {
		text = "-" + f.short[:1] + ", " + text
	}
	switch {
	case f.optional:
		return text + "[=" + f.arg + "]"
	case f.arg != "":
		return text + "=" + f.arg
	}
	return text
}

func (d *dialect) helpText() string {
	var b strings.Builder
	if d.isRipgrep() {
		b.WriteString(ripgrepUsage)
		d.flags.writeHelp(&b, 36)
		return b.String()
	}
	fmt.Fprintf(&b, `Usage: %[1]s [OPTION]... NEEDLE [FILE]...
Search each FILE for NEEDLE, in whatever encoding or archive it is stored.
With no FILE, or when FILE is -, read standard input.

  %[1]s -n 'Login failed' ERRORLOG*          # a fixed string, with line numbers
  %[1]s -riE 'error|warning' logs bundle.zip # a regular expression, in any case
  %[1]s -rS --ignore-files -t csharp todo    # in a repository's C# files
`, d.name)
	d.flags.mostUsed().writeHelp(&b, 28)
	d.flags.writeHelp(&b, 28)
	fmt.Fprintf(&b, `
--no-NAME cancels an earlier --NAME, such as one from the file in %s.
Linked as grep or rg, it stands in for that program; ripgrep's long options work here too.
The exit status is 0 if something was selected, 1 if not, and 2 after an error.
The manual has the detail: %s --man | man -l -
`, ownConfigVariable, d.name)
	return b.String()
}

const ripgrepUsage = `Usage: rg [OPTION]... PATTERN [PATH]...
Search each PATH, or the working directory, for lines that match PATTERN.
Ignored, hidden and binary files are skipped. Most switches have a --no- form.

This is u16find under the name rg. It takes the options of ripgrep ` + ripgrepVersion + `,
and also finds text in UTF-16, UTF-32 and code pages.
`

// mostUsed returns the options that the help leads with, before it lists all by subject.
func (t flagTable) mostUsed() flagTable {
	var flags []flag
	for name := range strings.FieldsSeq(`recursive ignore-case extended-regexp word-regexp invert-match
		line-number files-with-matches count context type loose tail replace in-place`) {
		if f, _ := t.exactly(name); f != nil {
			flags = append(flags, *f)
		}
	}
	return flagTable{{"Most used", flags}}
}

// writeHelp writes a line for each documented flag, with width columns for its usage.
func (t flagTable) writeHelp(b *strings.Builder, width int) {
	for _, section := range t {
		fmt.Fprintf(b, "\n%s:\n", section.title)
		for _, f := range section.flags {
			if f.help == "" {
				continue
			}
			usage := f.usage()
			if f.short == "" {
				usage = "    " + usage
			}
			fmt.Fprintf(b, "  %-*s %s\n", width, usage, f.help)
		}
	}
}
