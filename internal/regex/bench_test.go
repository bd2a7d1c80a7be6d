package regex

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func benchmarkText() string {
	random := rand.New(rand.NewPCG(5, 5))
	words := strings.Fields("the session was closed by user root after 17 ms, worker Info queue ошибка чтения id=4211 v1.2 [ok]")
	var text strings.Builder
	for line := 0; text.Len() < 256<<10; line++ {
		for range 5 + random.IntN(20) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		if line%50 == 0 {
			fmt.Fprintf(&text, "from 10.0.%d.7 HRESULT = 0x%08x", line%256, random.Uint32())
		}
		text.WriteString("\r\n")
	}
	return text.String()
}

func BenchmarkFindLine(b *testing.B) {
	source := benchmarkText()
	for _, c := range [][2]string{
		{"literal", `HRESULT = 0x[0-9a-f]{8}`},
		{"classes", `[0-9]{1,3}(\.[0-9]{1,3}){3}`},
		{"unfiltered", `\w{10}`},
		{"backreference", `(\w)\1ion \1`},
	} {
		for _, form := range forms[:2] {
			b.Run(fmt.Sprint(c[0], "/", 8*form.Size()), func(b *testing.B) {
				m, text := mustCompile(b, extended, c[1]).NewMatcher(form, true), encode(source, form)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					for from := 0; ; {
						pos, err := m.FindLine(text, from)
						if err != nil {
							b.Fatal(err)
						}
						if pos < 0 {
							break
						}
						_, from = m.lineAround(text, pos)
					}
				}
			})
		}
	}
}

func BenchmarkFirstSearch(b *testing.B) {
	text := []byte("took 17 ms\n")
	for b.Loop() {
		if pos, _ := mustCompile(b, extended, `took [0-9]+ ms`).NewMatcher(forms[0], true).FindLine(text, 0); pos < 0 {
			b.Fatal("no match")
		}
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
