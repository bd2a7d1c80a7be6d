package walk

import (
	"syscall"
	"testing"
)

func TestHiddenAttribute(t *testing.T) {
	enterTree(t, ".a", "b", "c")
	name, err := syscall.UTF16PtrFromString("b")
	if err == nil {
		err = syscall.SetFileAttributes(name, syscall.FILE_ATTRIBUTE_HIDDEN)
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(t, Options{Directories: Recurse, SkipHidden: true}, "", "c")
}
