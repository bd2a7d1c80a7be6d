package literal

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/u16find/u16find/internal/text"
)

// scenario is a search with a known answer, in units.
type scenario struct {
	name, text, needle string
	want               int
}

// brokenPeriod alternates for 63 units and then does not.
var brokenPeriod = strings.Repeat("ab", 31) + "aa"

// randomLetters returns n letters from a to h, the same on every run.
func randomLetters(n int) string {
	letters, state := make([]byte, n), uint32(0xC0FFEE)
	for i := range letters {
		state = state*1664525 + 1013904223
		letters[i] = 'a' + byte(state>>29)
	}
	return string(letters)
}

func overwrite(data string, at int, with string) string {
	return data[:at] + with + data[at+len(with):]
}

func scenarios(n int) []scenario {
	const ordinary, prefix = "abcdefghabcdefgh", "aaaaaaab"
	random, same := randomLetters(n), strings.Repeat("a", n)
	return []scenario{
		{"random-early", overwrite(random, 0, ordinary), ordinary, 0},
		{"random-middle", overwrite(random, n/2, ordinary), ordinary, n / 2},
		{"random-late", overwrite(random, n-len(ordinary), ordinary), ordinary, n - len(ordinary)},
		{"random-missing", random, ordinary, -1},
		{"repeated-missing", same, prefix, -1},
		{"repeated-late", overwrite(same, n-len(prefix), prefix), prefix, n - len(prefix)},
		{"alternating", strings.Repeat("ab", n/2), brokenPeriod, -1},
	}
}

// timeSearch checks search's answer and then times it, reporting speed over
// the bytes that the answer depends on.
func timeSearch(b *testing.B, s scenario, size int, search func() int) {
	if got := search(); got != s.want {
		b.Fatalf("found at %d, want %d", got, s.want)
	}
	units := len(s.text)
	if s.want >= 0 {
		units = s.want + len(s.needle)
	}
	b.SetBytes(int64(units * size))
	for b.Loop() {
		search()
	}
}

// BenchmarkScenarios times each algorithm with its needle already compiled,
// and Index, which prepares the needle every time.
func BenchmarkScenarios(b *testing.B) {
	for _, n := range []int{4096, 65536} {
		for _, s := range scenarios(n) {
			for _, form := range []text.Form{text.UTF16LE, text.UTF8} {
				name := fmt.Sprintf("units=%d/scenario=%s/bits=%d/algo=", n, s.name, 8*form.Size())
				b.Run(name+"index", func(b *testing.B) { timeSearch(b, s, form.Size(), indexOf(s, form)) })
				for _, algorithm := range algorithms() {
					b.Run(name+algorithm.String(), func(b *testing.B) {
						f, data := compile(b, Options{Form: form, Algorithm: algorithm}, s.needle), encode(form, s.text)
						timeSearch(b, s, form.Size(), func() int {
							var st State
							start, _ := f.Find(&st, data, 0)
							return start >> (form.Size() - 1)
						})
					})
				}
			}
		}
	}
}

// indexOf returns a call of Index on units as large as those of form.
func indexOf(s scenario, form text.Form) func() int {
	if form == text.UTF8 {
		data, needle := []byte(s.text), []byte(s.needle)
		return func() int { return Index(data, needle) }
	}
	data, needle := utf16.Encode([]rune(s.text)), utf16.Encode([]rune(s.needle))
	return func() int { return Index(data, needle) }
}

// BenchmarkEveryLine times one call of Find when each line of a block matches.
func BenchmarkEveryLine(b *testing.B) {
	const line = "2031-04-05 06:07:08,901 INFO [main] the task was handed to a worker\n"
	for _, opts := range []Options{{}, {Fold: true}, {Form: text.UTF16LE}, {Form: text.UTF16LE, Fold: true}} {
		for _, needle := range []string{"INFO", "task was handed"} {
			b.Run(fmt.Sprintf("bits=%d/fold=%t/%s", 8*opts.Form.Size(), opts.Fold, needle), func(b *testing.B) {
				f, data := compile(b, opts, needle), encode(opts.Form, strings.Repeat(line, 2000))
				var st State
				for from := 0; b.Loop(); {
					_, from = f.Find(&st, data, max(from, 0))
				}
			})
			b.Run(fmt.Sprintf("bits=%d/fold=%t/%s/scanner", 8*opts.Form.Size(), opts.Fold, needle), func(b *testing.B) {
				s := compile(b, opts, needle).NewScanner(false)
				s.Reset(encode(opts.Form, strings.Repeat(line, 2000)))
				for from := 0; b.Loop(); {
					_, from = s.Find(max(from, 0))
				}
			})
		}
	}
}

// BenchmarkHostile times texts that pass any four anchors. The speed should not
// fall as the needle grows.
func BenchmarkHostile(b *testing.B) {
	for _, m := range []int{64, 1024, 16384} {
		needle := strings.Repeat("a", m)
		data := strings.Repeat(needle[1:]+"b", 1<<20/m)
		for _, fold := range []bool{false, true} {
			b.Run(fmt.Sprintf("needle=%d/fold=%t", m, fold), func(b *testing.B) {
				f, stored := compile(b, Options{Fold: fold}, needle), []byte(data)
				timeSearch(b, scenario{text: data, want: -1}, 1, func() int {
					start, _ := f.Find(new(State), stored, 0)
					return start
				})
			})
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, fold := range []bool{false, true} {
		b.Run(fmt.Sprintf("fold=%t", fold), func(b *testing.B) {
			for b.Loop() {
				compile(b, Options{Form: text.UTF16LE, Fold: fold}, "disk quota exceeded")
			}
		})
	}
}
