//go:build !linux

package main

import "os"

// peakResident returns 0, for unknown.
func peakResident(*os.ProcessState) int64 { return 0 }
