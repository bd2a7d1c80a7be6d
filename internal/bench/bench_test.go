package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/cli"
)

// The benchmark's oracle and u16find must agree on every workload.
func TestAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("makes megabytes of input")
	}
	pools, err := loadPools("")
	if err != nil {
		t.Fatal(err)
	}
	for kind := range pools {
		pools[kind] = pools[kind][:600]
	}
	data := &inputs{dir: t.TempDir(), size: 1 << 20, pools: pools, draws: map[string]draws{}}
	words, err := data.writeWords()
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range workloads {
		d, err := data.provide(w.input)
		if err != nil {
			t.Fatal(err)
		}
		if len(w.needles) == 0 {
			w.needles = words
		}
		args := append(strings.Fields("u16find "+w.flags), "-e", strings.Join(w.needles, "\n"), filepath.Join(data.dir, w.input))
		var out bytes.Buffer
		cli.Run(cli.Process{Args: args, Stdout: &out, Stderr: &out, LookupEnv: func(string) (string, bool) { return "", false }})
		got := strconv.Itoa(strings.Count(out.String(), "\n"))
		if w.has("-c") {
			got = strings.TrimSpace(out.String())
		}
		if want := strconv.Itoa(d.answer(w, w.needles)); got != want {
			t.Errorf("%s: u16find selects %s, the oracle %s", w.name, got, want)
		}
	}
}

func TestReport(t *testing.T) {
	const ms = time.Millisecond
	r := row{name: "rare", times: [contestants]time.Duration{u16find: 40 * ms, ripgrep: 200 * ms, iconvGrep: 900 * ms, bare: 35 * ms}, peak: 30 << 20}
	if got, want := r.markdown(), "| rare | 40.0 | 200 | | 900 | 35.0 | 5.00x | 30 |\n"; got != want {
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
