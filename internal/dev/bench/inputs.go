package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/u16find/u16find/decode"
)

const wordsInput = "words.txt"

// A shape is how an input's text is laid out in files.
type shape int

const (
	largeFile shape = iota
	smallFile       // of 8 KB
	manyFiles       // of 64 KiB to 1 MiB, as much in all as a large file
	tree            // 40 files of 0.5 to 16 KB for each MiB of a large file, a third of them UTF-8
	goSource        // the installed Go's own tree, whatever the size
)

// A subject describes an input: a file or a folder to search.
type subject struct {
	kind     string // of text: see loadPools
	encoding string
	shape    shape
	packing  string // a key of compressors, or none
	path     string // of a tree that is not made, once it has been found
}

// compressors holds the command for each file extension. The usual level of xz
// would take longer than the rest of the benchmark.
var compressors = map[string][]string{
	".zst": {"zstd", "-q", "--rm"},
	".gz":  {"gzip", "-1"},
	".xz":  {"xz", "-1", "-T1"},
	".bz2": {"bzip2"},
}

// packedShare is how many times less text a compressed input holds than a large file.
const packedShare = 8

var errNoCompressor = errors.New("the compressor is not installed")

func (in subject) name() string {
	if in.path != "" {
		return in.path
	}
	// The packing stands twice, so that the file that a compressor replaces is no other input.
	return fmt.Sprintf("%s-%d%s.%s%s", in.kind, in.shape, strings.ReplaceAll(in.packing, ".", "-"), in.encoding, in.packing)
}

func (in subject) isUTF16() bool { return strings.HasPrefix(in.encoding, "utf-16") }

func (in subject) inCodePage() bool { return !strings.HasPrefix(in.encoding, "utf-") }

// inputs makes files on demand, and remembers what went into them.
type inputs struct {
	dir    string
	size   int64 // of a large file
	pools  map[string][]string
	made   map[subject]contents
	goRoot string // empty until it is needed
}

// contents says which lines of a pool an input holds: for each file, their indexes.
type contents struct {
	pool  []string
	files [][]int32
}

// A filePlan is a file that is yet to be written.
type filePlan struct {
	path, encoding string
	size           int64
}

// provide makes the input, unless it is there already.
func (data *inputs) provide(in subject) (contents, error) {
	if c, made := data.made[in]; made {
		return c, nil
	}
	compressor := compressors[in.packing]
	if compressor != nil {
		if _, err := exec.LookPath(compressor[0]); err != nil {
			return contents{}, fmt.Errorf("%s: %w", compressor[0], errNoCompressor)
		}
	}
	c, rng := contents{pool: data.pools[in.kind]}, rand.New(rand.NewPCG(2, 2))
	plans, encoded := data.plan(in, rng), map[string]encodedPool{}
	for _, plan := range plans {
		pool, known := encoded[plan.encoding]
		if !known {
			var err error
			if pool, err = encodePool(c.pool, plan.encoding); err != nil {
				return c, err
			}
			encoded[plan.encoding] = pool
		}
		lines, err := pool.write(plan, rng)
		if err != nil {
			return c, err
		}
		c.files = append(c.files, lines)
	}
	if compressor != nil {
		if said, err := exec.Command(compressor[0], append(compressor[1:], plans[0].path)...).CombinedOutput(); err != nil {
			return c, fmt.Errorf("%s: %w: %s", compressor[0], err, said)
		}
	}
	data.made[in] = c
	return c, nil
}

// plan lists the files of an input, as they are before any compression.
func (data *inputs) plan(in subject, rng *rand.Rand) []filePlan {
	path := filepath.Join(data.dir, in.name())
	var plans []filePlan
	switch {
	case in.packing != "":
		return []filePlan{{strings.TrimSuffix(path, in.packing), in.encoding, data.size / packedShare}}
	case in.shape == largeFile:
		return []filePlan{{path, in.encoding, data.size}}
	case in.shape == smallFile:
		return []filePlan{{path, in.encoding, 8000}}
	case in.shape == manyFiles:
		for left := data.size; left > 0; {
			size := min(left, 64<<10<<rng.IntN(5))
			plans = append(plans, filePlan{filepath.Join(path, fmt.Sprint(len(plans), ".txt")), in.encoding, size})
			left -= size
		}
	case in.shape == tree:
		for i := range data.size * 40 >> 20 {
			name := filepath.Join(path, fmt.Sprint(i%20), fmt.Sprint(i%400), fmt.Sprint(i, ".log"))
			plans = append(plans, filePlan{name, [...]string{"utf-8", in.encoding, in.encoding}[i%3], 500 + rng.Int64N(15500)})
		}
	}
	return plans
}

// An encodedPool is a pool's lines as a file stores them.
type encodedPool struct {
	bom    []byte
	lines  [][]byte
	usable []int32 // the lines that the encoding can spell
}

// encodePool gives UTF-16 a BOM, which the other greps need, and all but UTF-8 CRLF.
func encodePool(pool []string, label string) (encodedPool, error) {
	e, err := decode.Lookup(label)
	if err != nil {
		return encodedPool{}, err
	}
	p, ending := encodedPool{lines: make([][]byte, len(pool))}, "\r\n"
	if e == decode.UTF8 {
		ending = "\n"
	}
	if e.UnitSize() > 1 {
		p.bom, _ = e.Encode("\ufeff")
	}
	for i, line := range pool {
		if stored, ok := e.Encode(line + ending); ok {
			p.lines[i], p.usable = stored, append(p.usable, int32(i))
		}
	}
	if len(p.usable) == 0 {
		return p, fmt.Errorf("no line of the text can be written in %s", label)
	}
	return p, nil
}

// write makes a file of lines drawn at random, and returns their indexes.
func (p encodedPool) write(plan filePlan, rng *rand.Rand) (lines []int32, err error) {
	if err := os.MkdirAll(filepath.Dir(plan.path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.Create(plan.path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	out := bufio.NewWriterSize(file, int(min(plan.size, 4<<20)))
	_, _ = out.Write(p.bom) // Flush reports any error
	for left := plan.size; left > 0; {
		i := oneOf(rng, p.usable)
		_, _ = out.Write(p.lines[i])
		lines, left = append(lines, i), left-int64(len(p.lines[i]))
	}
	return lines, out.Flush()
}

// writeWords makes the word list: up to a thousand of the rarest long words.
func (data *inputs) writeWords() ([]string, error) {
	counts, long := map[string]int{}, regexp.MustCompile(`[A-Za-z]{8,}`)
	var words []string
	for _, word := range long.FindAllString(strings.Join(data.pools["logs"], "\n"), -1) {
		counts[word]++
		if counts[word] == 1 {
			words = append(words, word)
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
	words = words[:min(len(words), 1000)]
	return words, os.WriteFile(filepath.Join(data.dir, wordsInput), []byte(strings.Join(words, "\n")+"\n"), 0o644)
}
