package replace

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

const oldText, newText = "the old text\n", "the new text, which is longer\n"

var steps = []step{stepCreate, stepWrite, stepInherit, stepSync, stepName, stepSwap}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile returns the path of a file that is alone in its directory.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "f")
	must(t, os.WriteFile(path, []byte(oldText), 0o666))
	return path
}

func replaceFile(r *Replacer, path string) error {
	o, err := Open(path)
	if err != nil {
		return err
	}
	defer o.Close()
	d, err := r.Draft(o)
	if err != nil {
		return err
	}
	defer d.Discard()
	for half := range strings.SplitAfterSeq(newText, ",") {
		if _, err := io.WriteString(d, half); err != nil {
			return err
		}
	}
	return d.Commit()
}

// expect checks what a file holds, and how many others are beside it.
func expect(t *testing.T, path, want string, others int) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q, %v; want %q", got, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); len(entries) != 1+others {
		t.Errorf("its directory holds %v, %v; want %d beside it", entries, err, others)
	}
}

// eachStep runs a test for each step, with a draft that has a name from the start and with the usual one.
func eachStep(t *testing.T, test func(t *testing.T, r *Replacer, s step, path string)) {
	for _, named := range []bool{false, true} {
		for _, s := range steps {
			t.Run(string(s)+", named "+strconv.FormatBool(named), func(t *testing.T) { test(t, &Replacer{namesDrafts: named}, s, oldFile(t)) })
		}
	}
}

func before(s step, action func() error) func(step) error {
	return func(next step) error {
		if next == s {
			return action()
		}
		return nil
	}
}

func TestFailureAtEachStep(t *testing.T) {
	eachStep(t, func(t *testing.T, r *Replacer, s step, path string) {
		r.beforeStep = before(s, func() error { return io.ErrShortWrite })
		if err := replaceFile(r, path); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
		expect(t, path, oldText, 0)
		r.beforeStep = nil
		must(t, replaceFile(r, path))
		expect(t, path, newText, 0)
	})
}

func TestInterruptAtEachStep(t *testing.T) {
	eachStep(t, func(t *testing.T, r *Replacer, s step, path string) {
		stopped := make(chan struct{})
		r.beforeStep = before(s, func() error {
			r.beforeStep = nil
			go func() {
				r.Stop()
				close(stopped)
			}()
			if s == stepWrite || s == stepInherit || s == stepSync { // the others make it wait
				<-stopped
				expect(t, path, oldText, 0) // as the process may die now
			}
			return nil
		})
		want := oldText
		if replaceFile(r, path) == nil {
			want = newText
		}
		<-stopped
		expect(t, path, want, 0)
		if err := replaceFile(r, path); !errors.Is(err, ErrStopped) {
			t.Errorf("afterwards: %v", err)
		}
	})
}

// TestMain lets this program be the process that TestKillAtEachStep kills.
func TestMain(m *testing.M) {
	s := step(os.Getenv("KILL_BEFORE"))
	if s == "" {
		os.Exit(m.Run())
	}
	r := &Replacer{namesDrafts: os.Getenv("KILL_NAMED") == "true", beforeStep: before(s, func() error {
		_, _ = os.Stdout.WriteString("!")
		_, err := os.Stdin.Read(make([]byte, 1)) // which nobody writes to
		return err
	})}
	_ = replaceFile(r, os.Getenv("KILL_PATH"))
}

func TestKillAtEachStep(t *testing.T) {
	eachStep(t, func(t *testing.T, r *Replacer, s step, path string) {
		self, err := os.Executable()
		must(t, err)
		child := exec.Command(self)
		child.Env = append(os.Environ(), "KILL_BEFORE="+string(s), "KILL_NAMED="+strconv.FormatBool(r.namesDrafts), "KILL_PATH="+path)
		_, err = child.StdinPipe()
		must(t, err)
		out, err := child.StdoutPipe()
		must(t, err)
		if err := child.Start(); err != nil && strings.Contains(err.Error(), "exec format") {
			t.Skip("an emulated program cannot start itself")
		} else {
			must(t, err)
		}
		_, err = out.Read(make([]byte, 1))
		must(t, errors.Join(err, child.Process.Kill()))
		_ = child.Wait() // it was killed
		drafts := 1
		if s == stepCreate || s != stepSwap && !r.namesDrafts && hasNamelessFiles(filepath.Dir(path)) {
			drafts = 0
		}
		expect(t, path, oldText, drafts)
		entries, _ := os.ReadDir(filepath.Dir(path))
		if drafts > 0 && !IsDraft(entries[0].Name()) {
			t.Errorf("%s is not known as a draft", entries[0].Name())
		}
	})
}

func TestChangedMeanwhile(t *testing.T) {
	for name, c := range map[string]struct {
		change func(path string) error
		want   string
	}{
		"grown": {func(path string) error { return os.WriteFile(path, []byte(oldText+"more"), 0o666) }, oldText + "more"},
		"rewritten": {func(path string) error {
			return errors.Join(os.WriteFile(path, []byte(strings.ToUpper(oldText)), 0o666), os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
		}, strings.ToUpper(oldText)},
		"saved anew": {func(path string) error {
			return errors.Join(os.Rename(path, path+"~"), os.WriteFile(path, []byte(oldText), 0o666), os.Remove(path+"~"))
		}, oldText},
	} {
		t.Run(name, func(t *testing.T) {
			path := oldFile(t)
			r := &Replacer{beforeStep: before(stepSync, func() error { return c.change(path) })}
			if err := replaceFile(r, path); !errors.Is(err, ErrChanged) {
				t.Errorf("got %v", err)
			}
			expect(t, path, c.want, 0)
		})
	}
}

func TestReadOnly(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o444))
	if err := replaceFile(new(Replacer), path); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
	expect(t, path, oldText, 0)
	must(t, os.Chmod(path, 0o666))
}

func TestHardLink(t *testing.T) {
	path := oldFile(t)
	must(t, os.Link(path, path+"2"))
	if err := replaceFile(new(Replacer), path); !errors.Is(err, ErrLinked) {
		t.Errorf("got %v", err)
	}
	expect(t, path, oldText, 1)
}

func TestLongName(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("d", 200), strings.Repeat("f", 255))
	must(t, errors.Join(os.Mkdir(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(oldText), 0o666)))
	must(t, replaceFile(new(Replacer), path))
	expect(t, path, newText, 0)
}

func TestClaim(t *testing.T) {
	path, r := oldFile(t), new(Replacer)
	claims := func(path string) bool {
		o, err := Open(path)
		must(t, err)
		defer o.Close()
		return r.Claim(o)
	}
	t.Chdir(filepath.Dir(path))
	if !claims("f") || claims(path) || runtime.GOOS == "windows" && claims("F") {
		t.Error("want only the first name to be claimed")
	}
	// A name that no resolving reveals, as through a second mount, is known by the new file.
	must(t, errors.Join(replaceFile(r, path), os.Rename("f", "g")))
	if claims("g") || !claims(oldFile(t)) {
		t.Error("want only another file to be claimed")
	}
}
