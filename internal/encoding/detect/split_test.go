package detect_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/text"
)

func rounds(n int) int {
	if testing.Short() {
		return n / 20
	}
	return n
}

// A line is what Split says of one line, whatever the runs that hold it.
type line struct {
	offset, end int64
	encoding    charset.Encoding
	doubt       detect.Set
	boms        int
	damage      detect.Damage
}

func linesOf(tb testing.TB, data []byte, runs []detect.Run) []line {
	tb.Helper()
	var all []line
	end := int64(0)
	for _, run := range runs {
		f := run.Encoding.Framing()
		if run.Offset == end-1 && run.Encoding == charset.UTF16BE && all[len(all)-1].encoding == charset.UTF16LE {
			end-- // a mistaken byte order is put right
		}
		if run.Offset < end {
			tb.Fatalf("%+v starts before offset %d", run, end)
		}
		gap := bytes.Trim(data[end:run.Offset], "\x00\xFF\xFE\xEF\xBB\xBF")
		if run.Len <= 0 || run.Damage == 0 && f.Whole(run.Len) != run.Len || len(gap) > 3 {
			tb.Fatalf("after offset %d comes %+v", end, run)
		}
		end = run.Offset + int64(run.Len)
		var m detect.Mended
		m.Mend(run, data[run.Offset:end])
		if run.Plain && !within(m.Text, run.Encoding, text.MaxPlainUnit) || run.Latin1 && !within(m.Text, run.Encoding, 0xFF) {
			tb.Fatalf("%+v is not plain", run)
		}
		for at := 0; at < len(m.Text); {
			next := f.End(m.Text, at)
			l := line{run.Offset + int64(m.Stored(at)), run.Offset + int64(m.Stored(next)), run.Encoding, run.Doubt, 0, run.Damage}
			if at == 0 {
				l.boms = run.BOMs
			}
			if last := len(all) - 1; at == 0 && run.Continues && all[last].encoding == l.encoding {
				all[last].end, all[last].damage = l.end, l.damage
			} else {
				all = append(all, l)
			}
			at = next
		}
	}
	return all
}

// within reports whether every unit of data is from 1 to limit.
func within(data []byte, e charset.Encoding, limit uint32) bool {
	for ; len(data) > 0; data = data[e.UnitSize():] {
		if unit := e.Form().Unit(data); unit == 0 || unit > limit {
			return false
		}
	}
	return true
}

// checkCuts holds Split to the same lines however data is cut or arrives.
func checkCuts(tb testing.TB, rng *rand.Rand, data []byte) {
	tb.Helper()
	s := detect.Splitter{Mends: true}
	restore := shortcut.Disable()
	general := splitAll(data)
	restore()
	want := linesOf(tb, data, general)
	for _, arrives := range []bool{false, true} {
		var runs []detect.Run
		var st detect.State
		step, have := pick(rng, 7, 300, 20_000)+len(data)/50, len(data)
		if arrives {
			have = 0
		}
		for at := 0; at < len(data); at = int(st.Offset()) {
			end := detect.EOF
			have = min(have+1+rng.IntN(step), len(data))
			if have < len(data) {
				end = detect.More
			}
			goal, before := 1+rng.IntN(step), st
			runs, st = s.Split(runs, data[at:have], st, goal, end)
			if st == before && (end == detect.EOF || have-at >= 80<<10) {
				tb.Fatalf("no progress at %d of %.300q", at, data)
			}
		}
		got := linesOf(tb, data, runs)
		for i := range max(len(got), len(want)) {
			if i >= min(len(got), len(want)) {
				tb.Fatalf("arrives %v: %d lines, want %d, in %.300q", arrives, len(got), len(want), data)
			}
			if got[i] != want[i] {
				tb.Fatalf("arrives %v: got %+v, want %+v, at %.200q", arrives, got[i], want[i], data[max(want[i].offset-20, 0):])
			}
		}
	}
}

// jumble joins stretches with no regard to whether they can be told apart.
func jumble(rng *rand.Rand, all []language) []byte {
	var d document
	for range 1 + rng.IntN(6) {
		e := pick(rng, charset.UTF8, charset.UTF8, charset.UTF16LE, charset.UTF16LE, charset.UTF16BE, charset.UTF16BE, charset.UTF32LE, charset.UTF32BE)
		if rng.IntN(3) == 0 {
			d = d.add(e, bom)
		}
		text := pick(rng, all...).lines(rng, pick(rng, 1, 1, 3, 30, 600))
		switch rng.IntN(24) {
		case 0:
			text = strings.NewReplacer("\n", " ", "\r", "").Replace(text) + "\n"
		case 1:
			text = strings.TrimSpace(text)
		case 2:
			text += strings.Repeat("\x00", rng.IntN(100))
		case 3:
			d.data = append(d.data, byte(rng.Uint32()))
		case 4, 5:
			d.data = append(d.data, make([]byte, pick(rng, 1, 2, 3, 4, 5, 9, 100, 4097, 8191, 8193, 32767, 40_001, 100_000))...)
		case 6:
			text = strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace(text)
		case 7, 8, 9:
			if e.UnitSize() == 2 {
				long := strings.Repeat(strings.Join(strings.Fields(text), " "), pick(rng, 0, 0, 40_000/len(text)+1))
				d.data = append(d.data, damage(text+long+text, e, pick(rng, wideDamage...))...)
				continue
			}
		}
		d = d.add(e, text)
	}
	return d.data
}

func TestCutsChangeNothing(t *testing.T) {
	all := languages(t)
	for seed := range rounds(*trials * 50) {
		rng := rand.New(rand.NewPCG(2, uint64(seed)))
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkCuts(t, rng, jumble(rng, all)) })
	}
}

func TestCutsChangeNothingAtAForeignBOMBeforeAHole(t *testing.T) {
	lines := strings.Repeat("Сбой сервера\n", 9)
	data := slices.Concat(le(bom+lines), be(bom), make([]byte, 8193), be(lines), []byte{0}, le(lines))
	for seed := range uint64(20) {
		checkCuts(t, rand.New(rand.NewPCG(17, seed)), data)
	}
}

// Short inputs made of the bytes that detection cares about reach its odd corners.
func TestCutsChangeNothingInScraps(t *testing.T) {
	scraps := []string{
		"\x00", "\x00", "\x00\x00\x00\x00", "\n", "\r", "\r\n", "\n\x00", "\r\x00", "\xFF\xFE", "\xFE\xFF", bom, "N", "a", "a\x00b\x00c\x00",
		"some more words", "\x00\x00\x00w", "\x04", "\x3D\xD8", "\x0A\xDE", string(le("a line of words")), string(be("Сбой сервера")),
	}
	for seed := range rounds(*trials * 250) {
		rng := rand.New(rand.NewPCG(16, uint64(seed)))
		var data []byte
		if e := pick(rng, charset.UTF8, charset.UTF16LE, charset.UTF16BE); rng.IntN(8) == 0 {
			data = marked(e).add(e, strings.Repeat(logLines[0]+"\n", 900)).data
		}
		for range 1 + rng.IntN(pick(rng, 4, 12, 60)) {
			data = append(data, pick(rng, scraps...)...)
		}
		checkCuts(t, rng, data)
		for _, s := range []detect.Splitter{{Mends: true}, {Mends: true, KeepCR: true, KeepHoles: true, PreferBinary: true}, {Mends: true, KeepCR: true, KeepHoles: true, PreferBinary: true, Bytes: true}, {NullData: true}, {Mends: true, Encoding: charset.UTF32BE}} {
			if st := s.Guess(data, len(data), detect.State{}); st.Offset() != int64(len(data)) {
				t.Fatalf("%+v stops at %d of %q", s, st.Offset(), data)
			}
		}
	}
}

func FuzzSplit(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, l := range languages(f) {
		for _, s := range situations[7:11] {
			f.Add(s.build(rng, l, l.lines(rng, 1)).data, uint16(0))
		}
	}
	f.Add([]byte("0X\n\x002X0b7X0\x000Z 0\x00\n00A000A1\xce!00\xcf \xce%02\xbeανά\r\n"+strings.Repeat("\x000", 21)), uint16(0)) // runs overlap
	f.Fuzz(func(t *testing.T, data []byte, lead uint16) {
		// Detection waits for the first 32 KiB, so some inputs are put behind that much.
		if e := charset.Encoding(lead % 8); e >= charset.UTF8 && e <= charset.UTF16BE {
			data = append(marked(e).add(e, strings.Repeat(logLines[0]+"\n", 900)).data, data...)
		}
		checkCuts(t, rand.New(rand.NewPCG(3, uint64(lead))), data)
	})
}

func TestGuessIsRightInUniformText(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	s := detect.Splitter{Mends: true}
	wrong := 0
	for _, l := range someLanguages(t) {
		for e := charset.UTF8; e <= charset.UTF32BE; e++ {
			data := marked(e).add(e, l.lines(rng, 2000)).data
			_, first := s.Split(nil, data, detect.State{}, 100, detect.EOF)
			goal := len(data)/2 + rng.IntN(1000)
			_, want := s.Split(nil, data[first.Offset():], first, goal-int(first.Offset()), detect.EOF)
			if got := s.Guess(data, goal, first); got.Offset() != want.Offset() {
				t.Errorf("%v, %s: guessed %+v, want %+v", e, l[0], got, want)
			} else if got != want {
				wrong++
			}
		}
	}
	if wrong > 2 { // next to a line that was examined a guess is wrong, which only costs time
		t.Errorf("%d wrong guesses", wrong)
	}
}

func TestTailOfLongText(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, l := range someLanguages(t) {
		for _, e := range []charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
			for _, n := range []int{10, 900} {
				for _, lead := range []string{"\n", "x"} {
					for stray := range 2 {
						d := document{}.add(e, lead+l.lines(rng, n)).tail(2-stray, stray)
						if d.judge() > flagged || stray == 0 && d.judge() > doubted {
							t.Errorf("%v, %d lines, %d stray: %s", e, n, stray, d)
						}
					}
				}
			}
		}
	}
}

func TestMarkedTextStays(t *testing.T) {
	anyUnit := func(rng *rand.Rand) uint16 { return uint16(rng.Uint32()) }
	among := func(units ...uint16) func(*rand.Rand) uint16 {
		return func(rng *rand.Rand) uint16 { return pick(rng, append(units, 'a', 'b', ' ')...) }
	}
	kinds := map[string]func(*rand.Rand) uint16{
		"any unit":    anyUnit,
		"any Han":     func(rng *rand.Rand) uint16 { return 0x4E00 + anyUnit(rng)%0x5200 },
		"private use": func(rng *rand.Rand) uint16 { return 0xE000 + anyUnit(rng)%0x100 },
		"mathematics": func(rng *rand.Rand) uint16 { return 0x2200 + anyUnit(rng)%0x100 },
		"bytes 0x0A": func(rng *rand.Rand) uint16 {
			if rng.IntN(4) > 0 {
				return uint16(pick(rng, []byte(logLines[1])...))
			}
			return pick[uint16](rng, 0x0A00, 0x0A0A, 0x0D0A, 0x010A, 0x4E0A, 0x0A41, 0x410A, 0x200A)
		},
		"NULs":            among(0, 0, 0x4E00),
		"lone surrogates": among(0xD800, 0xDC0A, 0xD83D, 0xDFFF),
	}
	for name, unit := range kinds {
		rng := rand.New(rand.NewPCG(6, 6))
		n, wrong := rounds(*trials*100), 0
		for range n {
			e := utf16Order(rng)
			order := map[bool]binary.AppendByteOrder{false: binary.LittleEndian, true: binary.BigEndian}[e.BigEndian()]
			data := marked(e).data
			for range 1 + rng.IntN(10) {
				for i := range 1 + rng.IntN(40) {
					// At a line's start these would be a BOM, complete that of UTF-32, or be an empty 8-bit line.
					if u := unit(rng); i > 0 && len(data) > 2 || !slices.Contains([]uint16{0, 0xFEFF, 0xFFFE, 0x0A0D, 0x0D0A}, u) {
						data = order.AppendUint16(data, u)
					}
				}
				data = order.AppendUint16(data, '\n')
			}
			data = data[:len(data)-rng.IntN(3)]
			if slices.ContainsFunc(splitAll(data), func(r detect.Run) bool { return r.Encoding != e || r.Doubt&^(1<<charset.Binary) != 0 }) {
				wrong++
				if wrong <= *shown {
					t.Logf("%s: %v %s", name, e, document{data: data})
				}
			}
		}
		if t.Logf("%s: %d of %d left their encoding or were doubted", name, wrong, n); wrong*20 > n {
			t.Errorf("%s: more than 5%%", name)
		}
	}
}

func TestHolesStayText(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, l := range someLanguages(t) {
		for _, units := range []int{1, 2, 3, 256, 2048, 50_000} {
			e := utf16Order(rng)
			d := marked(e).add(e, l.lines(rng, 5)+pick(rng, "", "cut sho")+strings.Repeat("\x00", units)+l.lines(rng, 5))
			if d.judge() != right {
				t.Errorf("%v, a hole of %d units: %s", e, units, d)
			}
		}
	}
}

// tables are 8-bit data that is no language, by the row.
var tables = map[string]func(*rand.Rand) string{
	"digits":  func(rng *rand.Rand) string { return fmt.Sprintln(rng.IntN(10)) },
	"numbers": func(rng *rand.Rand) string { return fmt.Sprintln(rng.IntN(100_000)) },
	"letters": func(rng *rand.Rand) string { return fmt.Sprintf("%c\n", 'A'+rng.IntN(58)) },
	"CSV":     func(rng *rand.Rand) string { return fmt.Sprintf("%d,%.2f,N\r\n", rng.IntN(999), rng.Float64()) },
	"TSV":     func(rng *rand.Rand) string { return fmt.Sprintf("%d\t%d\t%d\n", rng.IntN(9), rng.IntN(9), rng.IntN(9)) },
	"hex":     func(rng *rand.Rand) string { return fmt.Sprintf("%016x\n", rng.Uint64()>>rng.IntN(64)) },
	"base64": func(rng *rand.Rand) string {
		return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint64(nil, rng.Uint64())) + "\n"
	},
	"words": func(rng *rand.Rand) string {
		return pick(rng, "a", "ok", "no", "foo", "test", "hello", "Bush hid the facts") + "\n"
	},
}

func TestTablesAreNarrow(t *testing.T) {
	for name, row := range tables {
		rng := rand.New(rand.NewPCG(8, 8))
		for range rounds(400) {
			var text string
			for range pick(rng, 1, 2, 5, 50) {
				text += row(rng)
			}
			d := document{}.add(charset.UTF8, pick(rng, text, strings.TrimSpace(text)))
			if d.judge() > doubted {
				t.Fatalf("%s: %s", name, d)
			}
			// One NUL makes it binary, as in grep. A column of letters is then much like Gurmukhi.
			d.data = slices.Insert(d.data, rng.IntN(len(d.data)+1), 0)
			if runs := splitWith(detect.Splitter{KeepHoles: true}, d.data); len(text) > 16 && name != "letters" && runs[0].Encoding != charset.Binary {
				t.Errorf("%s: %q is %s", name, d.data, d)
				break
			}
		}
	}
}

func TestNULSeparatedNamesAreBinary(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range rounds(1000) {
		var names string
		for range pick(rng, 1, 2, 3, 30) {
			names += pick(rng, "./", "./src/", "") + pick(rng, "ab", "main.go", "README", "a.txt", "Отчёт.doc", "写真.jpg") + "\x00"
		}
		if d := (document{data: []byte(names)}); splitAll(d.data)[0].Encoding != charset.Binary {
			t.Fatalf("%q is %s", names, d)
		}
	}
}

var programs = flag.String("binaries", "", "measure detection on slices of the files in this `folder`, not of the test itself")

func TestSlicesOfPrograms(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Skip(err)
	}
	paths := []string{self}
	if *programs != "" {
		paths, _ = filepath.Glob(filepath.Join(*programs, "*"))
	}
	rng := rand.New(rand.NewPCG(10, 10))
	sizes := []int{8, 32, 256, 4096}
	tried, wide := make([]int, len(sizes)), make([]int, len(sizes))
	for _, path := range paths {
		program, err := os.ReadFile(path)
		if err != nil || len(program) <= 4096 {
			continue
		}
		for n := range rounds(*trials*200)/len(paths) + len(sizes) {
			i := n % len(sizes)
			d := document{data: program[rng.IntN(len(program)-sizes[i]):][:sizes[i]]}
			surelyWide := func(r detect.Run) bool { return r.Encoding.UnitSize() > 1 && !r.Doubt.Has(charset.UTF8) }
			tried[i]++
			if slices.ContainsFunc(splitAll(d.data), surelyWide) {
				wide[i]++
				if wide[i] <= *shown {
					t.Logf("%.40q: %s", d.data, d)
				}
			}
		}
	}
	for i, size := range sizes {
		if t.Logf("%d bytes: %d of %d taken for wide text with no 8-bit runner-up", size, wide[i], tried[i]); wide[i]*5 > tried[i] {
			t.Errorf("%d bytes: more than 20%%", size) // the test itself holds real UTF-16, in its code page tables
		}
	}
}

func TestLongMarkedNoiseStays(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for _, span := range [][2]int{{0x20, 0xD7FF}, {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3}, {0x20, 0xFFF}} {
		for _, e := range []charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
			var text strings.Builder
			for range rounds(*trials * 250) {
				for range 1 + rng.IntN(60) {
					text.WriteRune(rune(span[0] + rng.IntN(span[1]-span[0])))
				}
				text.WriteByte('\n')
			}
			data := marked(e).add(e, text.String()).data
			for _, run := range splitAll(data) {
				if run.Encoding != e || run.Doubt&^(1<<charset.Binary) != 0 {
					t.Errorf("%X in %v: %+v: %.40q", span, e, run, data[run.Offset:][:run.Len])
				}
			}
		}
	}
}

// A line that is examined must leave no garbage: on a large file the collector
// would cost more than the examining.
func TestSplitDoesNotAllocate(t *testing.T) {
	data := marked(charset.UTF16LE).add(charset.UTF16LE, "服务已启动\r\n").add(charset.UTF8, "отчёт готов\r\n").
		add(charset.UTF16BE, "我们明天早上坐火车去北京。\r\n").data
	var s detect.Splitter
	var runs []detect.Run
	allocs := testing.AllocsPerRun(10, func() { runs, _ = s.Split(runs[:0], data, detect.State{}, len(data), detect.EOF) })
	if allocs != 0 || len(runs) != 3 {
		t.Errorf("got %v allocations and %d runs, want 0 and 3", allocs, len(runs))
	}
}
