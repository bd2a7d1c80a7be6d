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
		return versionText()
	case s.isGiven("help"):
		return s.dialect.helpText()
	case s.isGiven("man"):
		return manualText()
	case s.encodingList:
		return encodingListText()
	case s.isGiven("type-list"):
		return s.command.Walk.Selection.Table.String()
	case s.completion != "":
		return completionText(s.completion)
	}
	return ""
}

func versionText() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); v == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		v = info.Main.Version[1:]
	}
	if v == "" {
		v = "0.1.0-dev"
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
	fmt.Fprintf(&b, `Usage: %[1]s [OPTION]... NEEDLE [FILE]...
Search each FILE for NEEDLE, in whatever encoding or archive it is stored.
With no FILE, or when FILE is -, read standard input.

  %[1]s -n 'Login failed' ERRORLOG*          # a fixed string, with line numbers
  %[1]s -riE 'error|warning' logs bundle.zip # a regular expression, in any case
  %[1]s -rS --ignore-files -t csharp todo    # in a repository's C# files
`, d.name)
	for _, section := range d.flags {
		fmt.Fprintf(&b, "\n%s:\n", section.title)
		for _, f := range section.flags {
			if f.help == "" {
				continue
			}
			usage := f.usage()
			if f.short == "" {
				usage = "    " + usage
			}
			fmt.Fprintf(&b, "  %-28s %s\n", usage, f.help)
		}
	}
	fmt.Fprintf(&b, `
--no-NAME cancels an earlier --NAME, such as one from the file in %s.
The exit status is 0 if something was selected, 1 if not, and 2 after an error.
The manual has the detail: %s --man | man -l -
`, ownConfigVariable, d.name)
	return b.String()
}
