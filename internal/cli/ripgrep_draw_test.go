package cli_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// sentence starts each drawn text, and is enough to tell its encoding by.
const sentence = "Остаток товара на складе не совпадает с отчётом за прошлый месяц"

func drawRipgrepText(rng *rand.Rand) string {
	words := strings.Fields("foo Foo FOO bar foobar foo_bar foo-bar baz 42 7 a b ab (x) a.b месяц Месяц отчёт товар склад")
	ending := pick(rng, "\n", "\n", "\r\n")
	text := sentence
	for range pick(rng, 0, 3, 8, 30) {
		text += ending + pick(rng, "", "", "", "  ", "\t")
		line := make([]string, pick(rng, 0, 1, 1, 2, 3, 6))
		if rng.IntN(200) == 0 {
			line = make([]string, 300) // more matches than a page holds
		}
		for i := range line {
			line[i] = pick(rng, words...)
		}
		text += strings.Join(line, " ")
	}
	return text + pick(rng, ending, ending, ending, "")
}

// layTrees writes one drawn tree twice: in UTF-8, and with each text in a drawn encoding.
func layTrees(t *testing.T, rng *rand.Rand) (plain, stored string) {
	t.Helper()
	cyrillic, _ := charset.Lookup("windows-1251")
	top := t.TempDir()
	plain, stored = filepath.Join(top, "plain"), filepath.Join(top, "stored")
	write := func(name string, inPlain, inStored []byte) {
		for folder, data := range map[string][]byte{plain: inPlain, stored: inStored} {
			path := filepath.Join(folder, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	for i, name := range strings.Fields("a.txt src/main.c B.TXT src/lib.h src/gen/out.c src/.env .hidden/h.txt build/b.log docs/read.md отчёт.txt") {
		if i < 2 || rng.IntN(3) > 0 {
			text := drawRipgrepText(rng)
			e := pick(rng, charset.UTF16LE, charset.UTF16BE, cyrillic)
			mark := ""
			if e.UnitSize() > 1 {
				mark = pick(rng, "", "\uFEFF")
			}
			data, _ := e.Encode(mark + text)
			write(name, []byte(text), data)
		}
	}
	rules := strings.Fields("*.log build/ /a.txt gen !*.c *.h !.env src/gen/** b.txt /docs *.TXT **/out.c")
	for _, name := range strings.Fields(".gitignore .ignore src/.gitignore src/.rgignore .git/info/exclude ../.config/git/ignore") {
		if rng.IntN(2) == 0 {
			data := []byte(pick(rng, rules...) + "\n" + pick(rng, rules...) + "\n")
			write(name, data, data)
		}
	}
	for name, text := range map[string]string{"src/a.bin": "\x7fELF\x02\x01\x00\x00\x00\x01foo bar\n\x00\x03baz\n", "empty": "", ".more": "docs\n*.c\n", ".list": "baz\r\nfoo_bar\n"} {
		write(name, []byte(text), []byte(text))
	}
	for _, folder := range []string{plain, stored} {
		_ = os.Symlink("src", filepath.Join(folder, "link")) // Windows may not allow it
	}
	return plain, stored
}

// Each line of these tables is a choice, with its arguments separated by blanks.
const (
	ripgrepPatterns = `foo; bar; Foo; месяц; Месяц; foo|foobar; foobar|foo; \d+; ^foo; bar$; \bfoo\b; fo+; \w+; [а-я]{5}; a.b; (foo)[_-](bar); ` +
		`(?P<n>\d)\d?; \s; (?i)ОТЧЁТ; .; a.*?b; \p{Lu}\w; absent; ^\s+\w; [^a-z\s]+; \(x\); a(; o{2}; \<ba.\>`
	spanningPatterns = `foo\s+bar; \w\r?\n\w; \n; r\n|z\n; (?s)foo.*?baz; foo.*baz; \n\n; месяц\s+\w+; ^foo; bar`
	emptyPatterns    = `^; $; ^$; ^\s*`
	ripgrepOptions   = `-i; -S; -s; -w; -x; -F; -v; -n; -N; -H; -I; -o; -0; --column; --no-column; --vimgrep; --heading; --no-heading; --trim; --crlf; ` +
		`-A1; -A 2; -B1; -C=1; -C0; --passthru; -m1; -m 2; --stop-on-nonmatch; -M20; -M 70; --max-columns-preview; -r <$0>; -r [$2|${n}]; --replace=; ` +
		`-c; --count-matches; -l; --files-without-match; --include-zero; -q; --json; --no-json; --stats; -p; --color=always; --color never; ` +
		`-p --colors match:none; --color ansi --colors highlight:bg:yellow --colors column:fg:1,2,3 --colors path:style:intense; ` +
		`--context-separator \t=; --no-context-separator; --field-match-separator |; --field-context-separator=; --path-separator +; ` +
		`-u; -uu; --hidden; --no-ignore-vcs; --no-ignore-dot; --no-ignore-exclude; --no-ignore-global; --no-ignore-parent; --no-require-git; ` +
		`--ignore; --ignore-file .more; --no-ignore-files; --ignore-file-case-insensitive; -g *.txt; -g !src; -g src/**; --iglob *.txt; ` +
		`--glob-case-insensitive; -tc; -Ttxt; --type-add x:*.log -tx; -d1; --max-depth 2; -L; --sortr path; -j1; --no-mmap; -z; --engine auto; -f .list`
	optionsOfBytes = `-b; --max-filesize 200; -E utf-8; -E none; --null-data; --binary; -a; -p --hyperlink-format vscode; --color always --hyperlink-format default`
)

// drawRipgrepSearch returns arguments, and whether their result depends on how text is stored.
func drawRipgrepSearch(rng *rand.Rand) (args []string, needsUTF8 bool) {
	choose := func(table string) string { return pick(rng, strings.Split(table, "; ")...) }
	for {
		args, needsUTF8 = nil, rng.IntN(5) == 0
		for range rng.IntN(6) {
			args = append(args, strings.Fields(choose(ripgrepOptions))...)
		}
		if needsUTF8 {
			args = append(args, strings.Fields(choose(optionsOfBytes))...)
		}
		switch rng.IntN(20) {
		case 0:
			args = append(args, "--files")
		case 1:
			args = append(args, "-e", choose(emptyPatterns))
		case 2, 3, 4:
			args = append(args, pick(rng, "-U", "-U", "--multiline-dotall"), "-U", "-e", choose(spanningPatterns))
		case 5, 6:
			args = append(args, "-e", choose(ripgrepPatterns), "-e", choose(ripgrepPatterns))
		default:
			args = append(args, "-e", choose(ripgrepPatterns))
		}
		args = append(args, strings.Fields(choose("; ; .; src; a.txt; a.txt; src/ a.txt; a.txt src/main.c; missing a.txt"))...)
		if !hitsRipgrepAccident(args) {
			return args, needsUTF8
		}
	}
}

// hitsRipgrepAccident reports whether ripgrep's answer may hang on one of the corners
// that docs/ripgrep.md lists.
func hitsRipgrepAccident(args []string) bool {
	has := func(names string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(strings.Fields(names), arg) })
	}
	hasContext, hasLimit := has("-A1 -A -B1 -C=1 --passthru"), has("-m1 -m")
	unrestricted := 0
	for _, arg := range args {
		unrestricted += map[string]int{"-u": 1, "-uu": 2}[arg]
	}
	searchesBinary := has("--binary") || unrestricted >= 3
	anchored := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "^") })
	return has("-U") && (hasLimit || has("-v") || has("--vimgrep") && has("-M20 -M")) ||
		searchesBinary && (hasContext || has("-U --stats")) ||
		has("-c --count-matches --stats") && hasLimit && hasContext ||
		has("--stop-on-nonmatch") && has("-v") ||
		has("--path-separator") && has("--hyperlink-format") ||
		has("--trim") && has("--max-columns-preview") ||
		has("--null-data") && anchored
}
