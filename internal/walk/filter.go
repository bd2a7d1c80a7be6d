package walk

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/u16find/u16find/decode/unpack"
)

// A Rule is one --include or --exclude.
type Rule struct {
	Glob    string
	Include bool
}

// A Filter chooses files and directories by name. A glob may match a whole path
// or any part of it that follows a slash.
type Filter struct {
	Rules       []Rule // the last that matches wins
	ExcludeDirs []string
	Packed      bool // compressed files and archives are going to be opened
}

// A Choice is what a Filter says of a file.
type Choice uint8

// The choices.
const (
	Search      Choice = iota
	OnlyMembers        // open it, but search it only if it is an archive
	Skip
)

// File chooses what to do with a file.
func (f *Filter) File(path string) Choice {
	if len(f.Rules) == 0 {
		return Search
	}
	stem := path
	if f.Packed {
		stem = unpack.Stem(path)
	}
	for _, rule := range slices.Backward(f.Rules) {
		switch {
		case !matchesSuffix(rule.Glob, path) && (stem == path || !matchesSuffix(rule.Glob, stem)):
		case rule.Include:
			return Search
		default:
			return Skip
		}
	}
	switch {
	case !f.Rules[0].Include:
		return Search
	case f.Packed && unpack.HasArchiveSuffix(path):
		return OnlyMembers
	}
	return Skip
}

// SkipsDir reports whether a directory is excluded.
func (f *Filter) SkipsDir(path string) bool {
	return slices.ContainsFunc(f.ExcludeDirs, func(glob string) bool { return matchesSuffix(glob, path) })
}

// Member is File for a member of an archive, whose directories count as well.
func (f *Filter) Member(name string) Choice {
	for i := range len(name) {
		if name[i] == '/' && f.SkipsDir(name[:i]) {
			return Skip
		}
	}
	return f.File(name)
}

func matchesSuffix(glob, path string) bool {
	path = filepath.ToSlash(path)
	for found := true; found; _, path, found = strings.Cut(path, "/") {
		if path != "" && Glob(glob, path) {
			return true
		}
	}
	return false
}
