package replace

import (
	"errors"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

func hasNamelessFiles(string) bool { return false }

func TestOwnerAndACL(t *testing.T) {
	const parts = windows.OWNER_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	path := oldFile(t)
	security := func() string {
		descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, parts)
		must(t, err)
		return descriptor.String()
	}
	inherited := security()
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	must(t, err)
	private, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	must(t, err)
	must(t, os.Remove(path))
	h, err := windows.CreateFile(widePath(path), windows.GENERIC_WRITE, 0,
		&windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: private}, windows.CREATE_NEW, 0, 0)
	must(t, errors.Join(err, windows.CloseHandle(h)))
	old := security()
	must(t, replaceFile(new(Replacer), path))
	if now := security(); now != old || old == inherited {
		t.Errorf("got %s, want %s and not %s", now, old, inherited)
	}
}

// A program that has its log open must not go on writing to a file with no name.
func TestFileInUse(t *testing.T) {
	path := oldFile(t)
	var writer *os.File
	r := &Replacer{beforeStep: before(stepSwap, func() (err error) {
		writer, err = os.OpenFile(path, os.O_WRONLY, 0)
		return err
	})}
	for range 2 { // it is opened at the last moment, and then is open from the start
		if err := replaceFile(r, path); err == nil || errors.Is(err, ErrChanged) {
			t.Errorf("got %v", err)
		}
		expect(t, path, oldText, 0)
	}
	must(t, writer.Close())
}
