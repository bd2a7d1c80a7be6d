package detect_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
)

func benchmarkSplit(b *testing.B, name string, data []byte) {
	b.Helper()
	const size, block = 1 << 20, 256 << 10
	data = bytes.Repeat(data, size/len(data)+1)
	b.Run(name, func(b *testing.B) {
		s := detect.Splitter{Mends: true}
		var runs []detect.Run
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			for st := (detect.State{}); st.Offset() < int64(len(data)); {
				runs, st = s.Split(runs[:0], data[st.Offset():], st, block, detect.EOF)
			}
		}
	})
}

func BenchmarkScripts(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(*textDir, "*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		for _, e := range []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE} {
			benchmarkSplit(b, filepath.Base(path)+"/"+e.String(), marked(e).add(e, strings.Repeat(string(text), 1+(1<<19)/len(text))).data)
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	const le = charset.UTF16LE
	row := logLines[0] + "\r\n"
	var digits, noise strings.Builder
	for range 100_000 {
		digits.WriteString(tables["numbers"](rng))
		noise.WriteString(pick(rng, string(rune(0x100+rng.IntN(0xD000))), string(rune(0x100+rng.IntN(0xD000)))+strings.Repeat("\n", rng.IntN(20)/19)))
	}
	benchmarkSplit(b, "BOM on each line/utf-16", marked(le).add(le, row).data)
	benchmarkSplit(b, "BOM on each line/utf-8", marked(charset.UTF8).add(charset.UTF8, row).data)
	benchmarkSplit(b, "change on each line", document{}.add(le, row).add(charset.UTF8, row).data)
	benchmarkSplit(b, "change every 100 lines", document{}.add(le, strings.Repeat(row, 100)).add(charset.UTF8, strings.Repeat(row, 100)).data)
	for _, row := range []string{"ok 1\r\n", "done\n", "Служба запущена без ошибок\r\n", "我们明天早上坐火车去北京。\r\n", "服务已启动，没有错误\n"} {
		for _, e := range []charset.Encoding{le, charset.UTF16BE} {
			benchmarkSplit(b, "change on each line/"+e.String()+"/"+strings.TrimSpace(row), append(stored(e, bom), bytes.Repeat(document{}.add(e, row).add(charset.UTF8, row).data, 60_000)...))
		}
	}
	benchmarkSplit(b, "change on each line/code page", document{}.add(le, row).add(charset.UTF8, inCodePage("Служба запущена без ошибок\r\n")).data)
	benchmarkSplit(b, "change on each line/BOM", marked(le).add(le, row).add(charset.UTF8, row).data)
	benchmarkSplit(b, "change on each line/order", document{}.add(le, row).add(charset.UTF16BE, row).data)
	for _, d := range wideDamage {
		benchmarkSplit(b, d.String(), damage(row, le, d))
	}
	benchmarkSplit(b, detect.CREndings.String(), []byte(logLines[0]+"\r"))
	for _, e := range []charset.Encoding{le, charset.UTF16BE} {
		for name, row := range map[string]string{
			"spinner": "\u280a " + logLines[0] + " \u250a\u250a\u200a\r\n", "fields": strings.ReplaceAll(row, " ", "\x00"),
			"empty first field": "\x00" + strings.ReplaceAll(row, " ", "\x00"), "short fields": "a\x001\x00name\x00b\x002\r\n",
		} {
			benchmarkSplit(b, name+"/"+e.String(), marked(e).add(e, strings.Repeat(row, 20_000)).data)
			benchmarkSplit(b, name+", no BOM/"+e.String(), document{}.add(e, logLines[0]+"\r\n"+strings.Repeat(row, 20_000)).data)
		}
	}
	benchmarkSplit(b, "numbers/utf-8", []byte(digits.String()))
	benchmarkSplit(b, "numbers/utf-16", document{}.add(le, digits.String()).data)
	benchmarkSplit(b, "no BOM, a symbol on each line", document{}.add(le, "\u2714 "+row).data)
	benchmarkSplit(b, "any characters", marked(le).add(le, noise.String()).data)
	benchmarkSplit(b, "holes", marked(le).add(le, strings.Repeat(row, 50)+strings.Repeat("\x00", 32<<10)).data)
	benchmarkSplit(b, "NUL on each line", marked(le).add(le, strings.Repeat(row+"\x00", 5000)).data)
	benchmarkSplit(b, "long lines/utf-8", []byte(strings.Repeat("word ", 8000)+"\n"))
	benchmarkSplit(b, "long lines/no spaces", []byte(strings.Repeat("0123456789", 4000)+"\n"))
	benchmarkSplit(b, "long lines/utf-16", marked(le).add(le, strings.Repeat(strings.Repeat("word ", 8000)+"\n", 10)).data)
	benchmarkSplit(b, "long lines/chinese", marked(le).add(le, strings.Repeat(strings.Repeat("我们明天早上坐火车去北京。", 2000)+"\n", 10)).data)
}

// BenchmarkBlocks splits lines of random characters from each block of 256 in turn.
func BenchmarkBlocks(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for block := rune(0); block < 0x10000; block += 0x100 {
		var lines strings.Builder
		for range 4000 {
			for range 1 + rng.IntN(60) {
				lines.WriteRune(pick(rng, ' ', max(block+rng.Int32N(256), ' '), max(block+rng.Int32N(256), ' '), block|'\n'))
			}
			lines.WriteString(pick(rng, "\n", "\r\n"))
		}
		for _, e := range []charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
			benchmarkSplit(b, fmt.Sprintf("%04X/%v", block, e), marked(e).add(e, lines.String()).data)
		}
	}
}
