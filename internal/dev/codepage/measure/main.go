// Measure reports how often code pages are detected rightly.
//
// Usage:
//
//	go run ./internal/dev/codepage/measure [-v] FOLDER [PEER...]
//
// FOLDER has a subfolder of UTF-8 files for each language, named by its locale,
// and one named "logs" of ASCII logs. Each file, some phrases of five words from
// it, and lines of the logs with such a phrase or one word put in, are stored in
// each of the language's pages. An answer is right if it gives the text back. A
// PEER is a command that, like uchardet, takes files and prints "FILE: ENCODING"
// for each.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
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

// shapes names the ways in which a line is measured.
var shapes = []string{"lines of files", "five words", "five words in a log", "one word in a log"}

func run(folder string, peers []string) error {
	logLines, err := loadLog(filepath.Join(folder, "logs"))
	if err != nil {
		return err
	}
	fmt.Println("Percent right. For lines: the best reading / any close reading / every close reading.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	rows := [][]string{slices.Concat([]string{"", "samples", "files"}, shapes, peers)}
	for _, g := range groups {
		all, err := loadSamples(folder, g, logLines)
		if err != nil {
			return err
		}
		if len(all.files) == 0 {
			continue
		}
		row := append([]string{g.name, fmt.Sprintf("%d, %d", len(all.files), len(all.phrases))}, measure(all)...)
		for _, peer := range peers {
			cell, err := measurePeer(peer, all)
			if err != nil {
				return fmt.Errorf("%s: %w", peer, err)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}

// measure returns the score for files, and one for each of the shapes.
func measure(all samples) []string {
	blank := codepage.NewContext(nil)
	files, lines := score{shape: "files"}, score{shape: shapes[0]}
	for _, file := range all.files {
		context := blank.After(file.stored)
		files.add(file, context.Best())
		for line := range bytes.Lines(file.stored) {
			if !utf8.Valid(line) {
				lines.add(sample{file.source, file.page, line}, context.Readings(nil, line)...)
			}
		}
	}
	cells := []string{files.percent(files.best), lines.String()}
	for i, samples := range [][]sample{all.phrases, all.logPhrases, all.logWords} {
		alone := score{shape: shapes[1+i]}
		for _, s := range samples {
			alone.add(s, blank.After(s.stored).Readings(nil, s.stored)...)
		}
		cells = append(cells, alone.String())
	}
	return cells
}

// measurePeer returns a peer's scores for files and for each shape that stands alone.
func measurePeer(peer string, all samples) (string, error) {
	var cells []string
	for _, samples := range [][]sample{all.files, all.phrases, all.logPhrases, all.logWords} {
		answers, err := ask(peer, samples)
		if err != nil {
			return "", err
		}
		total := score{shape: peer}
		for i, s := range samples {
			total.add(s, answers[i])
		}
		cells = append(cells, total.percent(total.best))
	}
	return strings.Join(cells, ", "), nil
}

// A score counts samples by which of their readings are right. A search misses
// nothing if some reading is, and finds nothing false if every one is.
type score struct {
	shape                      string
	samples, best, some, every int
}

func (c *score) add(s sample, readings ...charset.Encoding) {
	c.samples++
	if s.readBy(readings[0]) {
		c.best++
	} else if *verbose {
		fmt.Printf("%s: %s %v as %v: %.200q\n", c.shape, s.source, s.page, readings, s.page.AppendUTF8(nil, s.stored))
	}
	if slices.ContainsFunc(readings, s.readBy) {
		c.some++
	}
	if !slices.ContainsFunc(readings, func(page charset.Encoding) bool { return !s.readBy(page) }) {
		c.every++
	}
}

func (c *score) percent(n int) string { return fmt.Sprintf("%.1f", 100*float64(n)/float64(c.samples)) }

func (c *score) String() string {
	return c.percent(c.best) + " / " + c.percent(c.some) + " / " + c.percent(c.every)
}
