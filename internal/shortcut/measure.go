//go:build shortcuts

package shortcut

import (
	"os"
	"slices"
	"strings"
)

// A build for measuring takes the names of the shortcuts to turn off from the environment.
var names = strings.Split(os.Getenv("U16FIND_SHORTCUTS_OFF"), ",")

func singledOut(name string) bool { return slices.Contains(names, name) || names[0] == "all" }
