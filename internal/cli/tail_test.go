package cli_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/follow"
)

// A scripted has the real files, and a clock that takes a step of a script for each pause.
type scripted struct {
	follow.OS
	t     *testing.T
	now   time.Time
	steps []func() error
	out   strings.Builder
	mark  string // is added to out at each pause
}

func (s *scripted) Now() time.Time { return s.now }

func (s *scripted) Sleep(d time.Duration) {
	if len(s.steps) == 0 {
		s.t.Fatalf("the search goes on after %q", s.out.String())
	}
	s.out.WriteString(s.mark)
	if err := s.steps[0](); err != nil {
		s.t.Fatal(err)
	}
	s.now, s.steps = s.now.Add(d), s.steps[1:]
}

func (s *scripted) run(args string) (output string, status int) {
	status = cli.Run(cli.Process{
		Args: strings.Fields("u16find " + args), Stdout: &s.out, Stderr: &s.out, System: s,
		LookupEnv: func(string) (string, bool) { return "", false },
	})
	return filepath.ToSlash(s.out.String()), status
}

func appends(path, data string) func() error {
	return func() error {
		f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
		if err == nil {
			_, err = f.WriteString(data)
			err = errors.Join(err, f.Close())
		}
		return err
	}
}

func atOnce(steps ...func() error) func() error {
	return func() (err error) {
		for _, step := range steps {
			err = errors.Join(err, step())
		}
		return err
	}
}

func TestTail(t *testing.T) {
	le := func(s string) string { return string(storedAs(charset.UTF16LE, s)) }
	rotates := func() error { return os.Rename("d/f", "d/f.1") }
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	if _, err := z.Write([]byte("packed error\n")); errors.Join(err, z.Close()) != nil {
		t.Fatal(err)
	}
	long := le("\uFEFF" + strings.Repeat("old error\n", 100_000))
	for _, c := range []struct {
		args, first string
		steps       []func() error
		want        string // with | for each pause
	}{
		{"--tail -n -m2 error d/f", le("\uFEFFold error\nidle\nnew er"), []func() error{
			appends("d/f", le("ror")), appends("d/f", "\n"), appends("d/f", "\x00"),
		}, "1:old error\n|||3:new error\n"},
		{"--tail=end -nb -m2 error d/f", long, []func() error{appends("d/f", le("wide error\r\n")+"an error from cmd\r\n")},
			"|100001:2000002:wide error\r\n100002:2000026:an error from cmd\r\n"},
		{"--tail=end -b -C1 -m1 new d/f", long + le("half"), []func() error{appends("d/f", le(" new\n")), appends("d/f", le("after\nmore\n"))},
			"|1999982-old error\n2000002:half new\n|2000020-after\n"},
		{"--tail -n -m3 error d/f", "one error\n", []func() error{
			atOnce(appends("d/f", "last error"), rotates, appends("d/f", le("\uFEFFnext error\nerror too many\n"))),
		}, "1:one error\n|u16find: d/f: file has been replaced; following the new one\n2:last error\n1:next error\n"},
		{"--tail -s -m2 error d/f", "one error\n", []func() error{func() error { return os.Truncate("d/f", 0) }, appends("d/f", "error\n")}, "one error\n||error\n"},
		{"--tail -m1 --record ^start a --and b d/f", "start a\n", []func() error{appends("d/f", " b\n"), appends("d/f", " c\nstart\n")}, "|start a\n b\n| c\n"},
		{"--tail -q error d/f d/later", "", []func() error{appends("d/f", "ok\n"), appends("d/later", "error\n")}, "||"},
		{"--tail -l error d/f d/later", "error\nerror\n", []func() error{appends("d/later", "error\n")}, "d/f\nu16find: d/later: no such file; waiting for it\n|d/later\n"},
		{"--tail -r --heading -m3 error d", "error 1\n", []func() error{
			appends("d/f", "error 2\n"), appends("d/g", strings.Repeat("error\n", 4)), appends("d/f", "error 3\n"),
		}, "d/f\nerror 1\n|error 2\n|\nd/g\nerror\nerror\nerror\n|\nd/f\nerror 3\n"},
		{"--tail error d/f", packed.String(), nil, "packed error\nu16find: d/f: a compressed file or an archive cannot be followed\n"},
		{"--tail -r -m1 error d", "ok\n", []func() error{appends("d/f.gz", packed.String()), appends("d/f", "error\n")},
			"|u16find: d/f.gz: not searched: a compressed file or an archive cannot be followed\n|d/f:error\n"},
		{"--tail=end -m1 --to-utf8 файл d/f", string(inPage(t, "1251", "Не удалось открыть файл настроек\n")),
			[]func() error{appends("d/f", string(inPage(t, "1251", "Этот файл занят\n")))}, "|Этот файл занят\n"},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := errors.Join(os.Mkdir("d", 0o777), appends("d/f", c.first)()); err != nil {
				t.Fatal(err)
			}
			if got, status := (&scripted{t: t, steps: c.steps, mark: "|"}).run(c.args); got != c.want || status != 0 {
				t.Errorf("status %d, and\n got %q\nwant %q", status, got, c.want)
			}
		})
	}
}

func TestTailRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"--tail -c x f": "with -c, which needs the end", "--tail -L x f": "with -L", "--tail --range 1/2 x f": "with --range",
		"--tail --pre cat x f": "with --pre", "--tail=middle x f": "want one of start, end", "--tail x .": "add -r|directory",
	} {
		if got, status := (&scripted{t: t}).run(args); status != 2 || !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got status %d and %q", args, status, got)
		}
	}
}

// A log that is written in arbitrary pieces gives what it does when it is searched whole.
func TestTailDoesNotDependOnWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	elapsed := regexp.MustCompile(`(?m)^\{"type":"(end|summary)".*\n`)
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 5))
		var text strings.Builder
		for range 200 {
			text.WriteString(pick(rng, "start of a record", " all is well", " Ошибка: disk error", " 磁盘 error 7", "") + "\r\n")
		}
		data := storedAs(pick(rng, unicodeForms...), "\uFEFFthe first line\r\n"+text.String()+"start: the last error\r\nstart\r\n\r\n\r\n")
		name, options := string(rune('A'+seed%26))+string(rune('a'+seed/26)), pick(rng, "-n", "-nb -C2", "-ob", "--json", "--record ^start", "--multiline -E")
		var steps []func() error
		for rest := data; len(rest) > 0; {
			n := min(1+rng.IntN(1<<rng.IntN(11)), len(rest))
			steps, rest = append(steps, appends(name, string(rest[:n]))), rest[n:]
		}
		if err := errors.Join(appends(name, "")(), os.WriteFile("whole", data, 0o666)); err != nil {
			t.Fatal(err)
		}
		count, _ := (&scripted{t: t}).run(options + " --no-json -c error whole")
		options += " -m" + strings.TrimSpace(count) + " error " + name
		got, _ := (&scripted{t: t, steps: steps}).run("--tail " + options)
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
		want, _ := (&scripted{t: t}).run(options)
		if got, want = elapsed.ReplaceAllString(got, ""), elapsed.ReplaceAllString(want, ""); got != want || want == "" {
			t.Errorf("seed %d, %s:\n got %.300q\nwant %.300q", seed, options, got, want)
		}
	}
}
