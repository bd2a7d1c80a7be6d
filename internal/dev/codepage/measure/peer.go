package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// peerLabels translates the names that peers use and charset does not.
var peerLabels = strings.NewReplacer("UHC", "euc-kr", "GB-18030", "gb18030", "MacCyrillic", "x-mac-cyrillic", "MAC-CYRILLIC", "x-mac-cyrillic")

// ask returns a peer's answer for each sample.
func ask(peer string, samples []sample) ([]charset.Encoding, error) {
	if len(samples) == 0 {
		return nil, nil
	}
	folder, err := os.MkdirTemp("", "codepages")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // a leftover costs only space
	command := exec.Command(peer)
	command.Dir = folder
	for i, s := range samples {
		command.Args = append(command.Args, strconv.Itoa(i))
		if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(i)), s.stored, 0o600); err != nil {
			return nil, err
		}
	}
	out, err := command.Output()
	if err != nil {
		return nil, err
	}
	var answers []charset.Encoding
	for line := range bytes.Lines(out) {
		_, label, _ := strings.Cut(string(line), ": ")
		page, _ := charset.Lookup(peerLabels.Replace(label)) // an unknown name is a wrong answer
		answers = append(answers, page)
	}
	if len(answers) != len(samples) {
		return nil, fmt.Errorf("%d answers for %d files", len(answers), len(samples))
	}
	return answers, nil
}
