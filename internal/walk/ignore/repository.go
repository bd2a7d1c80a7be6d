package ignore

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// A repository is what git's own files say of ignoring.
type repository struct {
	global, exclude string // the paths of core.excludesFile and info/exclude
	foldCase        bool
}

// openRepository reads the settings of the repository whose top is root, and which
// the user knows as typed.
func (r *reader) openRepository(root, typed string) repository {
	// In a linked worktree or a submodule, .git is a file that says where to look.
	gitDir, typedDir := filepath.Join(root, gitName), typed+gitName
	if target, ok := strings.CutPrefix(r.readText(gitDir), "gitdir: "); ok {
		if gitDir = strings.TrimRight(target, "\r\n"); !r.Ripgrep { // which starts from the working directory
			gitDir = from(root, gitDir)
		}
		typedDir = gitDir
	}
	commonDir := from(gitDir, strings.TrimRight(r.readText(filepath.Join(gitDir, "commondir")), "\r\n"))

	repo := repository{exclude: filepath.Join(commonDir, "info", "exclude")}
	if r.Ripgrep {
		return repo
	}

	config := gitConfig{reader: r, gitDir: gitDir, typedDir: typedDir}
	config.readAll(commonDir)
	if config.asksForRemotes && len(config.remotes) > 0 { // which are mostly set later on
		config.readAll(commonDir)
	}
	repo.global, repo.foldCase = from(root, config.excludesFile), config.ignoreCase
	return repo
}

// userExcludesFile finds core.excludesFile as ripgrep does: the first that the user's
// or the system's settings have, without those that they include.
func (r *reader) userExcludesFile() string {
	for _, path := range [...]string{r.getenv("GIT_CONFIG_GLOBAL"), r.expandHome("~/.gitconfig"), r.userFile("config"), r.systemFile()} {
		for s := range parseSettings(r.readText(path)) {
			if s.key == "excludesfile" && s.value != "" {
				return r.expandHome(s.value)
			}
		}
	}
	return r.userFile("ignore")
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

func (r *reader) systemFile() string { return cmp.Or(r.getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig") }

// configFiles returns git's files of settings for the system and the user.
func (r *reader) configFiles() []string {
	var paths []string
	if !isTrue(r.getenv("GIT_CONFIG_NOSYSTEM")) {
		paths = append(paths, r.systemFile())
	}
	if global := r.getenv("GIT_CONFIG_GLOBAL"); global != "" {
		return append(paths, global)
	}
	return append(paths, r.userFile("config"), r.expandHome("~/.gitconfig"))
}
