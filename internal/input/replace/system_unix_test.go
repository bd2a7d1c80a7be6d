//go:build unix

package replace

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func hasNamelessFiles(dir string) bool {
	file := createNameless(dir)
	return file != nil && file.Close() == nil
}

func TestOwnerAndMode(t *testing.T) {
	path := oldFile(t)
	if os.Getuid() == 0 {
		must(t, os.Chown(path, 1234, 5678))
	}
	must(t, os.Chmod(path, os.ModeSetuid|0o751))
	var old, now unix.Stat_t
	must(t, errors.Join(unix.Stat(path, &old), replaceFile(new(Replacer), path), unix.Stat(path, &now)))
	if now.Mode != old.Mode || now.Uid != old.Uid || now.Gid != old.Gid {
		t.Errorf("got %o %d:%d, want %o %d:%d", now.Mode, now.Uid, now.Gid, old.Mode, old.Uid, old.Gid)
	}
}

func TestDraftIsPrivate(t *testing.T) {
	o, err := Open(oldFile(t))
	must(t, err)
	defer o.Close()
	d, err := (&Replacer{namesDrafts: true}).Draft(o)
	must(t, err)
	defer d.Discard()
	if info, err := os.Stat(d.path); err != nil || info.Mode()&0o077 != 0 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestSymbolicLinks(t *testing.T) {
	path, links := oldFile(t), t.TempDir()
	inner := filepath.Join(filepath.Dir(path), "inner")
	must(t, errors.Join(os.Mkdir(inner, 0o777), os.Symlink(inner, links+"/dir"), os.Symlink(path, links+"/file")))
	t.Chdir(links + "/dir")
	for _, name := range []string{links + "/file", links + "/dir/../f", "../f"} {
		must(t, errors.Join(os.WriteFile(path, []byte(oldText), 0o666), replaceFile(new(Replacer), name)))
		expect(t, path, newText, 1)
	}
	if target, err := os.Readlink(links + "/file"); target != path {
		t.Errorf("the link leads to %q, %v", target, err)
	}
}

func TestPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, unix.Mkfifo(path, 0o666))
	if _, err := Open(path); !errors.Is(err, ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}
