package main

import (
	"os"
	"syscall"
)

func peakResident(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) << 10 //nolint:unconvert // it has 32 bits on some processors
	}
	return 0
}
