package memory

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstGrowth scales the heap size of the first collection, from 4 MiB to 12.
const firstGrowth = 300

// DelayCollection puts off the first garbage collection, which most searches then never
// need. Later ones come as usual, and a setting in the environment is left alone.
func DelayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(firstGrowth)
	garbage := new([64]byte) // too large to share a block with anything that lives on
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usual)
}
