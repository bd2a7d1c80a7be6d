package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/u16find/u16find/decode"
)

const (
	treeInput  = "tree"
	smallInput = "small.utf-16le"
	wordsInput = "words.txt"
)

// inputs makes files on demand, and remembers what went into them.
type inputs struct {
	dir   string
	size  int64
	pools map[string][]string
	draws map[string]draws
}

// draws says which lines of a pool an input holds: for each file, their indexes.
type draws struct {
	pool  []string
	files [][]int32
}

// provide makes the input of the given name: KIND.ENCODING, perhaps with .zst or
// .gz after it, or one of the constants.
func (in *inputs) provide(name string) (d draws, err error) {
	if d, made := in.draws[name]; made {
		return d, nil
	}
	kind, rest, _ := strings.Cut(name, ".")
	label, packing, _ := strings.Cut(rest, ".")
	rng, size := rand.New(rand.NewPCG(2, 2)), in.size
	switch d.pool = in.pools[kind]; name {
	case treeInput:
		d.pool = in.pools["logs"]
		err = in.writeTree(&d, rng)
	case smallInput:
		d.pool, size = in.pools["logs"], 8000
		fallthrough
	default:
		err = d.write(filepath.Join(in.dir, name), label, packing, size, rng)
	}
	in.draws[name] = d
	return d, err
}

// writeTree makes 20,000 small files for the default size, a third of them UTF-8.
func (in *inputs) writeTree(d *draws, rng *rand.Rand) error {
	for i := range in.size * 20000 / (512 << 20) {
		folder := filepath.Join(in.dir, treeInput, fmt.Sprint(i%20), fmt.Sprint(i%400))
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
		label := [...]string{"utf-8", "utf-16le", "utf-16le"}[i%3]
		if err := d.write(filepath.Join(folder, fmt.Sprint(i, ".log")), label, "", 500+rng.Int64N(15500), rng); err != nil {
			return err
		}
	}
	return nil
}

// write adds a file of about size bytes of lines drawn at random. UTF-16 has a
// BOM, which the other greps need, and CRLF.
func (d *draws) write(path, label, packing string, size int64, rng *rand.Rand) (err error) {
	e, err := decode.Lookup(label)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	packer, err := pack(file, packing)
	if err != nil {
		return err
	}
	out, start, ending := bufio.NewWriter(packer), "\ufeff", "\r\n"
	if e == decode.UTF8 {
		start, ending = "", "\n"
	}
	var drawn []int32
	for ; size > 0; start = "" {
		i := rng.IntN(len(d.pool))
		stored, _ := e.Encode(start + d.pool[i] + ending)
		_, _ = out.Write(stored) // Flush reports any error
		drawn, size = append(drawn, int32(i)), size-int64(len(stored))
	}
	d.files = append(d.files, drawn)
	return errors.Join(out.Flush(), packer.Close())
}

type unpacked struct{ io.Writer }

func (unpacked) Close() error { return nil }

func pack(w io.Writer, packing string) (io.WriteCloser, error) {
	switch packing {
	case "zst":
		return zstd.NewWriter(w)
	case "gz":
		return gzip.NewWriterLevel(w, gzip.BestSpeed)
	}
	return unpacked{w}, nil
}

// writeWords makes the word list: up to a thousand of the rarest long words.
func (in *inputs) writeWords() ([]string, error) {
	counts, long := map[string]int{}, regexp.MustCompile(`[A-Za-z]{8,}`)
	var words []string
	for _, word := range long.FindAllString(strings.Join(in.pools["logs"], "\n"), -1) {
		if counts[word]++; counts[word] == 1 {
			words = append(words, word)
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
	words = words[:min(len(words), 1000)]
	return words, os.WriteFile(filepath.Join(in.dir, wordsInput), []byte(strings.Join(words, "\n")+"\n"), 0o644)
}

// answer returns how many lines w selects, or with -l how many files, by Go's regexp.
func (d draws) answer(w workload, needles []string) int {
	patterns := slices.Clone(needles)
	for i := range patterns {
		if w.has("-F") {
			patterns[i] = regexp.QuoteMeta(patterns[i])
		}
	}
	pattern := strings.Join(patterns, "|")
	if w.has("-w") {
		pattern = `(^|[^\pL\pN_])(` + pattern + `)($|[^\pL\pN_])`
	}
	if w.has("-i") {
		pattern = "(?i)" + pattern
	}
	oracle, selected := regexp.MustCompile(pattern), make([]bool, len(d.pool))
	for i, line := range d.pool {
		selected[i] = oracle.MatchString(line) != w.has("-v")
	}
	total := 0
	for _, file := range d.files {
		for _, i := range file {
			if selected[i] {
				if total++; w.has("-l") {
					break
				}
			}
		}
	}
	return total
}
