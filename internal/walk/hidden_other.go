//go:build !windows

package walk

import "io/fs"

// isMarkedHidden is false, since only a name hides a file here.
func isMarkedHidden(fs.DirEntry) bool { return false }
