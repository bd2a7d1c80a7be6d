//go:build !shortcuts

package shortcut

func singledOut(string) bool { return false }
