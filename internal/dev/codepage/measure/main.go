// Measure reports how often code pages are detected rightly.
//
// Usage:
//
//	go run ./internal/dev/codepage/measure [-v] FOLDER [PEER...]
//
// FOLDER has a subfolder of UTF-8 files for each language, named by its locale.
// Each file, and some lines of five words from it, is stored in each of the
// language's pages. An answer is right if it gives the text back. A PEER is a
// command that, like uchardet, takes files and prints "FILE: ENCODING" for each.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

var verbose = flag.Bool("v", false, "show the samples that are misread")

func main() {
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("name a folder of text")
	}
	if err := run(flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, peers []string) error {
	files, lines, err := loadSamples(folder)
	if err != nil {
		return err
	}
	blank := codepage.NewContext(nil)
	var best, among []charset.Encoding
	for _, s := range files {
		best = append(best, blank.After(s.stored).Best())
	}
	report("files: best reading", files, best)
	var inFiles []sample
	best = nil
	for _, s := range files {
		inFiles, best = appendLines(inFiles, best, s, blank.After(s.stored))
	}
	report("lines within files: best reading", inFiles, best)
	best = nil
	for _, s := range lines {
		readings := blank.Readings(nil, s.stored)
		best = append(best, readings[0])
		among = append(among, readings[max(slices.IndexFunc(readings, s.readBy), 0)])
	}
	report("lines: best reading", lines, best)
	report("lines: any close reading", lines, among)
	for _, peer := range peers {
		for i, samples := range [][]sample{files, lines} {
			answers, err := ask(peer, samples)
			if err != nil {
				return fmt.Errorf("%s: %w", peer, err)
			}
			report([]string{"files: ", "lines: "}[i]+peer, samples, answers)
		}
	}
	return nil
}

// appendLines adds the lines of a file that are not UTF-8, and the best reading of each in context.
func appendLines(lines []sample, best []charset.Encoding, file sample, context *codepage.Context) ([]sample, []charset.Encoding) {
	for line := range bytes.Lines(file.stored) {
		if utf8.Valid(line) {
			continue
		}
		readings, ok := context.Expected(nil, line)
		if !ok {
			readings = context.Readings(nil, line)
		}
		lines = append(lines, sample{file.group, file.source, file.page, line})
		best = append(best, readings[0])
	}
	return lines, best
}

func report(title string, samples []sample, answers []charset.Encoding) {
	right, all, total := map[string]int{}, map[string]int{}, 0
	for i, s := range samples {
		all[s.group]++
		if s.readBy(answers[i]) {
			right[s.group]++
			total++
		} else if *verbose {
			fmt.Printf("\t%s %v as %v: %.60q\n", s.source, s.page, answers[i], s.page.AppendUTF8(nil, s.stored))
		}
	}
	fmt.Printf("%s: %.1f%% of %d", title, 100*float64(total)/float64(len(samples)), len(samples))
	for _, g := range groups {
		fmt.Printf("; %s %.1f", g.name, 100*float64(right[g.name])/float64(all[g.name]))
	}
	fmt.Println()
}

// peerLabels translates the names that peers use and charset does not.
var peerLabels = strings.NewReplacer("UHC", "euc-kr", "GB-18030", "gb18030", "MacCyrillic", "x-mac-cyrillic", "MAC-CYRILLIC", "x-mac-cyrillic")

func ask(peer string, samples []sample) ([]charset.Encoding, error) {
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
