package walk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/longpath"
)

// enterTree makes the working directory one that holds empty files at paths.
func enterTree(t *testing.T, paths ...string) {
	t.Chdir(t.TempDir())
	root, err := os.OpenRoot(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		err = errors.Join(err, root.MkdirAll(filepath.Dir(path), 0o777), root.WriteFile(path, nil, 0o666))
	}
	if err = errors.Join(err, root.Close()); err != nil {
		t.Fatal(err)
	}
}

// expect checks a walk, alone and with readers ahead of it.
func expect(t *testing.T, opts Options, operands, want string) {
	t.Helper()
	expectOnce(t, opts, operands, want)
	opts.ExtraReaders = 3
	expectOnce(t, opts, operands, want)
}

func expectOnce(t *testing.T, opts Options, operands, want string) {
	t.Helper()
	var got []string
	Walk(strings.Fields(operands), &opts, func(batch []Entry) bool {
		for _, e := range batch {
			name := filepath.ToSlash(e.Path)
			switch {
			case e.Stdin:
				name = "<stdin>"
			case errors.Is(e.Err, ErrLoop):
				name += "<loop>"
			case errors.As(e.Err, new(*LoopError)):
				name += "<strict>"
			case errors.Is(e.Err, fs.ErrNotExist):
				name += "<missing>"
			case e.Err != nil:
				t.Error(e.Err)
			}
			got = append(got, name)
		}
		return true
	})
	if strings.Join(got, " ") != want {
		t.Errorf("%+v on %q: got %q, want %q", opts, operands, got, want)
	}
}

func TestWalk(t *testing.T) {
	enterTree(t, "d/b", "d/a/x", "d/a.c", "d/C", "f")
	recurse := Options{Directories: Recurse}
	expect(t, Options{}, "", "<stdin>")
	expect(t, Options{}, "f - no d f", "f <stdin> no<missing> d f")
	expect(t, Options{Directories: SkipDirectories}, "d f", "f")
	expect(t, recurse, "", "d/C d/a/x d/a.c d/b f")
	expect(t, recurse, "./d/a// f", "./d/a/x f")
	recurse.Filter = Filter{ExcludeDirs: []Glob{NewGlob("a")}, Rules: []Rule{{Glob: NewGlob("*.c")}}}
	expect(t, recurse, "d d/a d/a.c", "d/C d/b")
}

func TestOrderInABushyTree(t *testing.T) {
	var paths []string
	for i := range 81 {
		paths = append(paths, fmt.Sprintf("%d/%d/%d/%d", i/27, i/9%3, i/3%3, i%3))
	}
	enterTree(t, paths...)
	for range 3 {
		expect(t, Options{Directories: Recurse}, "", strings.Join(paths, " "))
	}
}

func TestLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	enterTree(t, "d/a", "e/b")
	for link, target := range map[string]string{"d/dir": "../e", "d/file": "a", "d/gone": "no", "e/up": "../d"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, Options{Directories: Recurse}, "d d/dir", "d/a d/dir/b")
	expect(t, Options{Directories: Recurse, FollowLinks: true}, "d", "d/a d/dir/b d/dir/up<loop> d/file d/gone<missing>")

	// Grep knows a loop by any directory, and ripgrep only by a link.
	if err := os.Symlink("..", "e/top"); err != nil {
		t.Fatal(err)
	}
	grep := Options{Directories: Recurse, FollowLinks: true, Filter: Filter{ExcludeDirs: []Glob{NewGlob("d"), NewGlob("up")}}}
	expect(t, grep, "e", "e/b e/top/e<loop>")
	grep.StrictLinks = true
	expect(t, grep, "e", "e/b e/top/e/b e/top/e/top<strict>")
}

// The cursors go down such a tree and up again, since each level has a file and a
// directory that come after the deep one.
func TestTreeDeeperThanPathMax(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the limit is Unix's")
	}
	var paths []string
	for depth := 30; depth >= 0; depth-- {
		dir := strings.Repeat(strings.Repeat("d", 200)+"/", depth)
		paths = append(paths, fmt.Sprint(dir, "e/", depth), fmt.Sprint(dir, "f", depth))
	}
	enterTree(t, paths...)
	expect(t, Options{Directories: Recurse, FollowLinks: true}, "", strings.Join(paths, " "))
	var cursor longpath.Cursor
	defer cursor.Close()
	for _, path := range append(paths, paths...) {
		for _, c := range []*longpath.Cursor{nil, &cursor} {
			var file input.File
			if err := file.OpenNear(c, path); err != nil {
				t.Fatal(err)
			}
			file.Close()
		}
	}
}

func TestDeepDirectoriesShareTheirPaths(t *testing.T) {
	const depth = 1000
	at := &trail{}
	for range depth {
		next := at.child("ab")
		if at = &next; len(at.end) > 2*maxTrailEnd {
			t.Fatalf("a directory holds %d bytes of its own", len(at.end))
		}
	}
	if got := at.String(); got != strings.Repeat("ab"+separator, depth) {
		t.Errorf("got %s", got)
	}
}

func TestWalkStopsWhenTold(t *testing.T) {
	var paths []string
	for i := range 2*batchSize + 1 {
		paths = append(paths, fmt.Sprint(i))
	}
	enterTree(t, paths...)
	batches := 0
	Walk([]string{".", "."}, &Options{Directories: Recurse}, func([]Entry) bool {
		batches++
		return false
	})
	if batches != 1 {
		t.Errorf("got %d batches", batches)
	}
}

func TestSort(t *testing.T) {
	enterTree(t, "a/b", "a+", "c", "d")
	for name, hour := range map[string]int64{"a/b": 3, "a+": 1, "c": 2, "d": 2} {
		if err := os.Chtimes(name, time.Unix(1e9-3600*hour, 0), time.Unix(1e9+3600*hour, 0)); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, Options{Directories: Recurse, Reverse: true}, "", "d c a+ a/b")
	expect(t, Options{Directories: Recurse, Reverse: true}, "a no d", "no<missing> d a/b")
	expect(t, Options{Directories: Recurse, Sort: ByModified}, "", "a+ c d a/b")
	expect(t, Options{Directories: Recurse, Sort: ByModified, Reverse: true}, "", "a/b c d a+")
	expect(t, Options{Directories: Recurse, Sort: ByAccessed}, "- a+ a c", "a/b c a+ <stdin>")
}

func TestSizeAndFileSystem(t *testing.T) {
	enterTree(t, "d/small")
	if err := os.WriteFile("large", []byte("ab"), 0o666); err != nil {
		t.Fatal(err)
	}
	opts := Options{Directories: Recurse, LimitSize: true, MaxSize: 2, OneFileSystem: true}
	expect(t, opts, "", "d/small large")
	opts.MaxSize = 1
	expect(t, opts, "", "d/small")
	expect(t, opts, "large", "large")
	if runtime.GOOS == "linux" {
		if err := os.Symlink("/proc/self/fdinfo", "d/elsewhere"); err != nil {
			t.Fatal(err)
		}
		opts.FollowLinks = true
		expect(t, opts, "", "d/small")
	}
}
