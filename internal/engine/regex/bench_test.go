package regex

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

var (
	benchText    = flag.String("text", "", "a UTF-8 file to search in the benchmarks")
	benchPattern = flag.String("pattern", "", "a Perl pattern to search for in the benchmarks")
)

func benchmarkText(b *testing.B) string {
	b.Helper()
	if *benchText != "" {
		data, err := os.ReadFile(*benchText)
		if err != nil {
			b.Fatal(err)
		}
		return string(data)
	}
	random := rand.New(rand.NewPCG(5, 5))
	words := strings.Fields("the session was closed by user root after 17 ms, worker Info queue ошибка чтения id=4211 v1.2 [ok]")
	var data strings.Builder
	for line := 0; data.Len() < 256<<10; line++ {
		for range 5 + random.IntN(20) {
			data.WriteString(words[random.IntN(len(words))] + " ")
		}
		if line%50 == 0 {
			fmt.Fprintf(&data, "from 10.0.%d.7 HRESULT = 0x%08x", line%256, random.Uint32())
		}
		data.WriteString("\r\n")
	}
	return data.String()
}

// benchmarkSearch times search, which returns where to go on or -1, over the text.
func benchmarkSearch(b *testing.B, search func(m *Matcher, data []byte, from int) (int, error)) {
	b.Helper()
	source := benchmarkText(b)
	cases := [][2]string{
		{"literal", `HRESULT = 0x[0-9a-f]{8}`},
		{"classes", `[0-9]{1,3}(\.[0-9]{1,3}){3}`},
		{"run", `\w{10}`},
		{"gap", `user.*HRESULT`},
		{"around", `\w+ root \w+`},
		{"keep", `id=\K\d+(?= ms)`},
		{"unfiltered", `(\w\w? ){4}\w`},
		{"backreference", `(\w)\1ion \1`},
	}
	if *benchPattern != "" {
		cases = [][2]string{{"given", *benchPattern}}
	}
	for _, c := range cases {
		for _, form := range forms[:2] {
			b.Run(fmt.Sprint(c[0], "/", 8*form.Size()), func(b *testing.B) {
				m, data := mustCompile(b, perl, c[1]).NewMatcher(form, true), encode(source, form)
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					m.Reset()
					for from := 0; from >= 0; {
						var err error
						from, err = search(m, data, from)
						if err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

func BenchmarkFindLine(b *testing.B) {
	benchmarkSearch(b, func(m *Matcher, data []byte, from int) (int, error) {
		pos, err := m.FindLine(data, from)
		if pos < 0 {
			return -1, err
		}
		return m.reader.End(data, pos), err
	})
}

func BenchmarkFind(b *testing.B) {
	benchmarkSearch(b, func(m *Matcher, data []byte, from int) (int, error) {
		start, end, err := m.Find(data, from)
		if start < 0 {
			return -1, err
		}
		return max(end, start+m.reader.Size()), err
	})
}

func BenchmarkFirstSearch(b *testing.B) {
	data := []byte("it took 17 ms\n")
	for _, pattern := range []string{`took [0-9]+ ms`, `(?i)\b\w+ took \p{N}{2,8}`} {
		b.Run(pattern, func(b *testing.B) {
			for b.Loop() {
				if pos, _ := mustCompile(b, perl, pattern).NewMatcher(forms[0], true).FindLine(data, 0); pos < 0 {
					b.Fatal("no match")
				}
			}
		})
	}
}

func BenchmarkMillionLiterals(b *testing.B) {
	patterns := make([]string, 1e6)
	for i := range patterns {
		patterns[i] = fmt.Sprintf("id%014d", i)
	}
	for b.Loop() {
		if _, only := mustCompile(b, basic, patterns...).Literals(); !only {
			b.Fatal("not literals")
		}
	}
}
