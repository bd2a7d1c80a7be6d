//go:build linux || darwin || freebsd || netbsd

package replace

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

// copyAttributes gives one open file the extended attributes of another. On Linux, a
// file's ACL and its SELinux label are among them.
func copyAttributes(from, to int) error {
	want, err := attributesOf(from)
	if err != nil {
		return err
	}
	have, err := attributesOf(to)
	if err != nil {
		return err
	}
	// A new file gets its directory's default ACL, which the old one may not have.
	const acl = "system.posix_acl_access"
	if have[acl] != nil && want[acl] == nil {
		if err := unix.Fremovexattr(to, acl); err != nil {
			return fmt.Errorf("attribute %s: %w", acl, err)
		}
	}
	for name, value := range want {
		if old, has := have[name]; has && bytes.Equal(old, value) || describesContent(name) {
			continue
		}
		if err := unix.Fsetxattr(to, name, value, 0); err != nil {
			return fmt.Errorf("attribute %s: %w", name, err)
		}
	}
	return nil
}

// describesContent reports whether an attribute is the system's own digest or packing of
// the content, and so would be wrong for any other.
func describesContent(name string) bool {
	return name == "security.ima" || name == "security.evm" || name == "com.apple.decmpfs"
}

func attributesOf(fd int) (map[string][]byte, error) {
	names, err := fetch(func(p []byte) (int, error) { return unix.Flistxattr(fd, p) })
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	attributes := map[string][]byte{}
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		if attributes[name], err = fetch(func(p []byte) (int, error) { return unix.Fgetxattr(fd, name, p) }); err != nil {
			return nil, fmt.Errorf("attribute %s: %w", name, err)
		}
	}
	return attributes, nil
}

// fetch returns the result of a call that tells its size when it is given no room.
func fetch(call func([]byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	value := make([]byte, size)
	size, err = call(value)
	return value[:max(size, 0)], err
}
