//go:build !windows

package search

import "syscall"

func describeErrno(e syscall.Errno) string { return e.Error() }
