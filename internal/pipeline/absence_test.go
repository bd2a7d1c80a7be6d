package pipeline_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

// drawMixture draws a few lines in any encodings, some damaged, which may hold the word.
func drawMixture(random *rand.Rand, word string) (data []byte) {
	encodings := []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE, charset.UTF32BE}
	e := encodings[random.IntN(len(encodings))]
	if random.IntN(2) == 0 {
		data = []byte(e.BOM())
	}
	for range 1 + random.IntN(6) {
		if random.IntN(5) == 0 {
			e = encodings[random.IntN(len(encodings))]
		}
		texts := []string{"a line of no interest", "ещё одна строка", "上海的天气很好", "the " + word + " is here", word, word[1:]}
		line, _ := e.Encode(texts[random.IntN(len(texts))*random.IntN(2)] + []string{"\n", "\r\n", "\r", ""}[random.IntN(4)])
		switch random.IntN(12) {
		case 0:
			line = bytes.ReplaceAll(line, []byte("\n"), []byte("\r\n"))
		case 1:
			line = append(make([]byte, random.IntN(600)), line...)
		case 2:
			line = append(line, byte(random.IntN(256)))
		}
		data = append(data, line...)
	}
	return data
}

func TestWhatIsRuledOutHasNoResult(t *testing.T) {
	specs := []match.Spec{
		{Patterns: []string{"disk quota"}},
		{Patterns: []string{"disk quota"}, Fold: true},
		{Patterns: []string{"quota", "timeout"}, Word: true},
		{Patterns: []string{"d.sk (quota|limit)"}, Syntax: match.Extended},
		{Patterns: []string{`disk (?=quota)`}, Syntax: match.Perl},
		{Patterns: []string{"disk\nquota"}, Multiline: true},
		{Patterns: []string{"Größe", "ждём"}, Fold: true},
		{Patterns: []string{"上海"}},
		{Patterns: []string{"\u212A\u017F"}, Fold: true},
		{Patterns: []string{"\u4E4E\u4F4F\u5050"}},
	}
	words := []string{"disk quota", "DI\u017F\u212A QUOTA", "disk\r\nquota", "größe", "KS", "NNOOPP"}
	ruledOut, found := 0, 0
	for i, spec := range specs {
		opts := pipeline.Options{Spec: spec}
		opts.Binary, opts.Strings = []records.BinaryFiles{records.BinaryQuiet, records.BinaryText, records.BinaryText}[i%3], i%3 == 2
		printer := print.New(printing(&opts), error.Error)
		searcher, err := pipeline.New(opts)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range 8 * drawCount() {
			random := rand.New(rand.NewPCG(seed, 11))
			data := drawMixture(random, words[random.IntN(len(words))])
			printer.Begin(output.NewStreams(io.Discard, io.Discard, false), "", false, -1)
			result, err := searcher.Search(pipeline.Input{Data: data}, printer)
			hasResult := result.Selected > 0 || result.BinaryMatch || result.RunnerUp != charset.Auto || err != nil
			switch out := searcher.NewSession().RulesOut(data); {
			case out && hasResult:
				t.Fatalf("%q was ruled out of %q, but the search gives %+v, %v", spec.Patterns, data, result, err)
			case out:
				ruledOut++
			case hasResult:
				found++
			}
		}
	}
	if least := int(drawCount()); ruledOut < least || found < least {
		t.Errorf("%d inputs were ruled out and %d had results, so the test shows little", ruledOut, found)
	}
}

func TestNothingIsRuledOutThatMayBeReportedWithoutAMatch(t *testing.T) {
	data := []byte(strings.Repeat("x", 100) + "\n")
	for name, change := range map[string]func(*pipeline.Options){
		"inverted":  func(o *pipeline.Options) { o.Invert = true },
		"long line": func(o *pipeline.Options) { o.MaxLine = 50 },
		"EBCDIC":    func(o *pipeline.Options) { o.Forced, _ = charset.Lookup("ibm037") },
		"two kinds": func(o *pipeline.Options) { o.Patterns = slices.Concat(o.Patterns, []string{"ждём"}) },
	} {
		opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"quota"}}}
		change(&opts)
		searcher, err := pipeline.New(opts)
		if err != nil || searcher.NewSession().RulesOut(data) {
			t.Errorf("%s: the input was ruled out, or the error is %v", name, err)
		}
	}
}
