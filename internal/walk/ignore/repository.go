package ignore

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// A repository is what git's own files say of ignoring.
type repository struct {
	excludeFiles []string // the last has the last word
	foldCase     bool
}

// openRepository reads the settings of the repository whose top is root.
func (r *reader) openRepository(root string) repository {
	// In a linked worktree or a submodule, .git is a file that says where to look.
	gitDir := filepath.Join(root, gitName)
	if target, ok := strings.CutPrefix(r.readText(gitDir), "gitdir: "); ok {
		gitDir = from(root, strings.TrimRight(target, "\r\n"))
	}
	commonDir := from(gitDir, strings.TrimRight(r.readText(filepath.Join(gitDir, "commondir")), "\r\n"))

	config := gitConfig{reader: r, gitDir: gitDir, excludesFile: r.userFile("ignore")}
	for _, path := range append(r.configFiles(), filepath.Join(commonDir, "config")) {
		config.read(path, 0)
	}
	if config.perWorktree {
		config.read(filepath.Join(gitDir, "config.worktree"), 0)
	}
	return repository{
		excludeFiles: []string{from(root, config.excludesFile), filepath.Join(commonDir, "info", "exclude")},
		foldCase:     config.ignoreCase,
	}
}

// from resolves a path that may be relative to dir.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (r *reader) home() string { return cmp.Or(r.getenv("HOME"), r.getenv("USERPROFILE")) }

// expandHome replaces a leading ~/.
func (r *reader) expandHome(path string) string {
	if strings.HasPrefix(path, "~/") {
		return filepath.ToSlash(r.home()) + path[1:]
	}
	return path
}

// userFile returns the path of a file in the user's own directory for git.
func (r *reader) userFile(name string) string {
	if dir := r.getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", name)
	}
	if r.home() == "" {
		return os.DevNull
	}
	return filepath.Join(r.home(), ".config", "git", name)
}

// configFiles returns git's files of settings for the system and the user.
func (r *reader) configFiles() []string {
	var paths []string
	if !isTrue(r.getenv("GIT_CONFIG_NOSYSTEM")) {
		paths = append(paths, cmp.Or(r.getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global := r.getenv("GIT_CONFIG_GLOBAL"); global != "" {
		return append(paths, global)
	}
	return append(paths, r.userFile("config"), r.expandHome("~/.gitconfig"))
}
