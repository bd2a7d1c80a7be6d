package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"strings"
)

// findGoRoot returns the path of the installed Go.
func (data *inputs) findGoRoot() (string, error) {
	if data.goRoot == "" {
		printed, err := exec.Command("go", "env", "GOROOT").Output()
		if err != nil {
			return "", fmt.Errorf("go env GOROOT: %w", err)
		}
		data.goRoot = strings.TrimSpace(string(printed))
	}
	return data.goRoot, nil
}

// filesWithNeedle returns how many files of a real tree hold w's needle. Outside
// testdata, the only archives in Go's tree are zips.
func (w workload) filesWithNeedle(tree fs.FS) (count int, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && w.has("--exclude-dir="+entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		if w.unpacks && path.Ext(name) == ".zip" {
			archive, zipErr := zip.NewReader(bytes.NewReader(content), int64(len(content)))
			if zipErr != nil {
				return errors.Join(err, zipErr)
			}
			members, err := w.filesWithNeedle(archive)
			count += members
			return err
		}
		if bytes.Contains(content, []byte(w.needles[0])) {
			count++
		}
		return err
	})
	return count, err
}
