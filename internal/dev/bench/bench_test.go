package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/u16find/u16find/internal/cli"
)

// smallInputs returns inputs that are quick to make and to search.
func smallInputs(t *testing.T, size int64) *inputs {
	t.Helper()
	pools, err := loadPools("")
	if err != nil {
		t.Fatal(err)
	}
	for kind := range pools {
		pools[kind] = pools[kind][:600]
	}
	data := &inputs{dir: t.TempDir(), size: size, pools: pools, made: map[subject]contents{}}
	t.Chdir(data.dir)
	return data
}

func runInProcess(t *testing.T, args []string) []byte {
	t.Helper()
	var out, messages bytes.Buffer
	cli.Run(cli.Process{
		Args: append([]string{"u16find"}, args...), Stdout: &out, Stderr: &messages,
		LookupEnv: func(string) (string, bool) { return "", false },
	})
	if messages.Len() > 0 {
		t.Errorf("%q: %s", args, &messages)
	}
	return out.Bytes()
}

// The benchmark's oracle and u16find must agree on every workload.
func TestAnswers(t *testing.T) {
	data := smallInputs(t, 1<<20)
	data.goRoot = "go"
	var packed bytes.Buffer
	files := fstest.MapFS{"a.go": {Data: []byte("sync.Once")}, "b.go": {Data: []byte("\x00sync.Once")}, "c.go": {}}
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(files), archive.Close())
	files["lib.zip"], files["testdata/d.go"] = &fstest.MapFile{Data: packed.Bytes()}, files["a.go"]
	if err = errors.Join(err, os.CopyFS(data.goRoot, files)); err != nil {
		t.Fatal(err)
	}
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			want, err := data.prepare(&w)
			if errors.Is(err, errNoCompressor) {
				t.Skip(err)
			}
			if err != nil {
				t.Fatal(err)
			}
			if got, err := w.selectedIn(runInProcess(t, append(w.ownArgs(), w.input.name()))); got != want || err != nil {
				t.Errorf("u16find selects %d (%v), the oracle %d", got, err, want)
			}
		})
	}
}

func TestDrawnSearches(t *testing.T) {
	data := smallInputs(t, 16<<10)
	searches := drawSearches(7, 40, data.pools)
	if !reflect.DeepEqual(searches, drawSearches(7, 40, data.pools)) || reflect.DeepEqual(searches, drawSearches(8, 40, data.pools)) {
		t.Error("the seed does not decide the searches")
	}
	answered := 0
	for _, s := range searches {
		if _, err := data.provide(s.input); err != nil {
			t.Fatal(err)
		}
		if digestOf(runInProcess(t, s.args()), strings.Fields(s.flags)).lines > 0 {
			answered++
		}
	}
	if answered < len(searches)/2 {
		t.Errorf("only %d of %d searches print anything", answered, len(searches))
	}
}

func TestDigest(t *testing.T) {
	const match = `{"type":"match","data":{"path":{"text":"a"},"line_number":3,"submatches":[{"start":1,"end":2}]}}`
	for _, c := range []struct {
		flag, a, b string
		same       bool
	}{
		{"-n", "a:1:x\r\n--\nb:2:y\r\n", "b:2:y\na:1:x\n", true},
		{"-n", "1:x\n", "2:x\n", false},
		{"-o", "x\nx\n", "x\n", false},
		{"--color=always", "\x1b[01;31m\x1b[Kx\x1b[m\x1b[Ky\n", "\x1b[0m\x1b[31mx\x1b[0my\n", true},
		{"--color=always", "\x1b[31mx\x1b[0my\n", "\x1b[31mx\x1b[0mz\n", false},
		{"--json", match + "\n" + `{"type":"summary"}`, strings.Replace(match, `"sub`, `"absolute_offset":9,"sub`, 1), true},
		{"--json", match, strings.Replace(match, `"end":2`, `"end":4`, 1), false},
	} {
		if same := digestOf([]byte(c.a), []string{c.flag}) == digestOf([]byte(c.b), []string{c.flag}); same != c.same {
			t.Errorf("%s: %q and %q: same = %v", c.flag, c.a, c.b, same)
		}
	}
}

// A search that was slow or fast by chance must not be reported as the worst or the best.
func TestSummary(t *testing.T) {
	const ms = time.Millisecond
	trueLeads := map[string]time.Duration{"a|b": 1, "unlucky": 4, "c": 2, "lucky": 8, "d": 16}
	var trials []trial
	for pattern, lead := range trueLeads {
		s := search{input: large("logs", "utf-8"), flags: "-E", patterns: one(pattern)}
		ours := cmp.Or(map[string]time.Duration{"unlucky": 900 * ms, "lucky": ms}[pattern], 10*ms)
		trials = append(trials, trial{search: s, ours: ours, ripgrep: lead * 10 * ms})
	}
	err := rank(trials, func(s search) ([]time.Duration, error) {
		return []time.Duration{10 * ms, trueLeads[s.patterns[0]] * 10 * ms}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	got := summary(map[string][]trial{"utf-8": trials})
	for _, want := range []string{
		"| UTF-8 | 5 | 4.00x | 1.00x | 16.00x | 0 |\n",
		"| UTF-8 | `-E 'a\\|b'` in logs, one file | 10.0 | 10.0 | 1.00x |\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestReport(t *testing.T) {
	const ms = time.Millisecond
	r := row{name: "rare", times: [contestants]time.Duration{u16find: 40 * ms, ripgrep: 200 * ms, iconvGrep: 900 * ms, bare: 35 * ms}, peak: 30 << 20}
	r.stopped[iconvGrep] = true
	if got, want := r.markdown(), "| rare | 40.0 | 200 | | >900 | 35.0 | 5.00x | 30 |\n"; got != want {
		t.Errorf("row = %q, want %q", got, want)
	}
	svg := chart([]row{r})
	if !bytes.Contains(svg, []byte(">5.00x<")) || bytes.Contains(svg, []byte("%!")) {
		t.Errorf("chart lacks the lead:\n%s", svg)
	}
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
}
