package replace

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// acl lets the user 1234 read and write, as the kernel stores that.
const acl = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x06\x00\xd2\x04\x00\x00" +
	"\x04\x00\x04\x00\xff\xff\xff\xff" + "\x10\x00\x06\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"

func TestAttributes(t *testing.T) {
	for name, c := range map[string]struct {
		onDirectory      bool
		attribute, value string
	}{
		"the user's":                {false, "user.origin", "here"},
		"an empty one":              {false, "user.seen", ""},
		"an ACL":                    {false, "system.posix_acl_access", acl},
		"no ACL from the directory": {true, "system.posix_acl_default", acl},
	} {
		t.Run(name, func(t *testing.T) {
			path := oldFile(t)
			holder := path
			if c.onDirectory {
				holder = filepath.Dir(path)
			}
			if err := unix.Setxattr(holder, c.attribute, []byte(c.value), 0); errors.Is(err, errors.ErrUnsupported) {
				t.Skip("the file system has no such attribute")
			} else {
				must(t, err)
			}
			attributes := func() map[string][]byte {
				file, err := os.Open(path)
				must(t, err)
				all, err := attributesOf(int(file.Fd()))
				must(t, errors.Join(err, file.Close()))
				return all
			}
			old := attributes()
			must(t, replaceFile(new(Replacer), path))
			value, has := attributes()[c.attribute]
			if now := attributes(); !maps.EqualFunc(now, old, bytes.Equal) || !c.onDirectory && (!has || string(value) != c.value) {
				t.Errorf("got %q, want %q", now, old)
			}
		})
	}
}
