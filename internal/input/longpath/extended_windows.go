package longpath

import "strings"

// Extended returns the form of an absolute path that may be of any length.
func Extended(full string) string {
	switch {
	case strings.HasPrefix(full, `\\?\`), strings.HasPrefix(full, `\\.\`):
		return full
	case strings.HasPrefix(full, `\\`):
		return `\\?\UNC` + full[1:]
	}
	return `\\?\` + full
}
