package hive

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/dev/rendertest"
	w "github.com/u16find/u16find/internal/dev/winfiles"
)

// untimed returns the lines without their times.
func untimed(r rendertest.Result) (lines []string) {
	for _, line := range r.Lines {
		_, rest, _ := strings.Cut(line, "\t")
		lines = append(lines, rest)
	}
	return lines
}

func TestValues(t *testing.T) {
	long := strings.Repeat("0123456789", 2000)
	for _, c := range []struct {
		kind       uint32
		data, want string
	}{
		{1, string(w.Wide("C:\\Отчёт\x00left over")), `C:\Отчёт`},
		{1, "a\x00", "a"},
		{1, "", ""},
		{1, string(w.Wide(long)), long},
		{2, string(w.Wide("%a%\tb\r\nc\x00")), "%a% b c"},
		{6, string(w.Wide(`\Registry\Machine`)), `\Registry\Machine`},
		{7, string(w.Wide("one\x00\x00three\x00\x00")), "one  three"},
		{4, "\x10\x00\x00\x00", "0x00000010 (16)"},
		{4, "\xff\xff\xff\xff", "0xffffffff (4294967295)"},
		{5, "\x00\x00\x01\x00", "0x00000100 (256)"},
		{11, "\x00\x00\x00\x00\x01\x00\x00\x00", "0x0000000100000000 (4294967296)"},
		{4, "\x01\x02", "0102"},
		{0, "\xfe", "FE"},
		{3, "\x01\x02name\x00\x00\x00\x00" + string(w.Wide("Файл\x00")), "01026E616D65000000002404300439043B040000 name Файл"},
		{3, long, fmt.Sprintf("%X %[1]s", long)},
	} {
		value := &w.KeyValue{Type: c.kind, Data: []byte(c.data)}
		root := &w.Key{Name: "R", Written: time.Date(2026, 3, 2, 8, 0, 0, 100, time.UTC), Values: []*w.KeyValue{value}}
		got := rendertest.Render(t, &Format, w.Hive("", root))
		const head = "2026-03-02T08:00:00.0000001Z\tR"
		if want := []string{head, head + "\t@=" + c.want}; !slices.Equal(got.Lines, want) || got.Errors != nil {
			t.Errorf("type %d: got %.200q and %q, want %.200q", c.kind, got.Lines, got.Errors, want)
		}
		if want := []int{root.Offset, value.Offset}; !slices.Equal(got.Offsets, want) {
			t.Errorf("got the offsets %v, want %v", got.Offsets, want)
		}
	}
}

func TestRootPaths(t *testing.T) {
	for file, want := range map[string]string{
		`\??\C:\Users\someone\ntuser.dat`:      "HKEY_CURRENT_USER",
		`\Microsoft\Windows\UsrClass.dat`:      `HKEY_CURRENT_USER\Software\Classes`,
		`\SystemRoot\System32\Config\SOFTWARE`: `HKEY_LOCAL_MACHINE\SOFTWARE`,
		"system":                               `HKEY_LOCAL_MACHINE\SYSTEM`,
		`\Programs\Amcache.hve`:                "ROOT",
	} {
		got := untimed(rendertest.Render(t, &Format, w.Hive(file, w.Path("ROOT", &w.Key{Name: "Sub"}))))
		if !slices.Equal(got, []string{want, want + `\Sub`}) {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

// sample has each kind of list, and both kinds of name.
func sample() (root *w.Key, lines []string) {
	root, lines = &w.Key{Name: "R"}, []string{"R"}
	for _, kind := range []string{"lf", "lh", "li", "ri"} {
		k := &w.Key{Name: kind, List: kind}
		root.Subkeys, lines = append(root.Subkeys, k), append(lines, `R\`+kind)
		for _, name := range []string{"Größe", "Ключ"} {
			k.Subkeys = append(k.Subkeys, &w.Key{Name: name, Values: []*w.KeyValue{w.StringValue(name, "in "+kind), w.StringValue("Second", "two")}})
			path := `R\` + kind + `\` + name
			lines = append(lines, path, path+"\t"+name+"=in "+kind, path+"\tSecond=two")
		}
	}
	return root, lines
}

func TestDamageCostsOnlyItsOwn(t *testing.T) {
	root, all := sample()
	sound := w.Hive("", root)
	lf, leaf := root.Subkeys[0], root.Subkeys[0].Subkeys[0]
	for _, c := range []struct {
		name    string
		at, put int
		lost    string // the lines that are missing start with this
		message string
	}{
		{"none", 200, 0, "", ""},
		{"a list's kind", lf.ListOffset + 4, 0, "", "list of subkeys"},
		{"a list's length", lf.ListOffset + 6, 0xFFFF, "", "larger than its cell"},
		{"a cycle", lf.ListOffset + 8, root.Offset - headerLen, "", "reached twice"},
		{"an offset", lf.ListOffset + 8, -8, "", "no cell can lie there"},
		{"a list of lists that holds itself", root.Subkeys[3].ListOffset + 8, root.Subkeys[3].ListOffset - headerLen, "", "holds something else"},
		{"a key", leaf.Offset, 88, `R\lf\Größe`, fmt.Sprintf("the key at byte %d is damaged: its cell is not in use", leaf.Offset)},
		{"a count of values", leaf.Offset + 40, -1, "R\\lf\\Größe\t", "list of values"},
		{"a value", leaf.Values[1].Offset + 4, 0, "R\\lf\\Größe\tSecond", "the value at byte"},
		{"the root's offset", 36, 8, "", "the key at byte"},
	} {
		hive := slices.Clone(sound)
		binary.LittleEndian.PutUint32(hive[c.at:], uint32(c.put))
		got := rendertest.Render(t, &Format, hive)
		want := slices.DeleteFunc(slices.Clone(all), func(line string) bool { return c.lost != "" && strings.HasPrefix(line, c.lost) })
		lines := untimed(got)
		if c.message != "" { // what is cut off comes last
			slices.Sort(lines)
			slices.Sort(want)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("%s: got %q", c.name, lines)
		}
		if len(got.Errors) != min(len(c.message), 1) || !strings.Contains(strings.Join(got.Errors, ""), c.message) {
			t.Errorf("%s: got %q, want %q", c.name, got.Errors, c.message)
		}
	}

	hive := slices.Clone(sound)
	hive[lf.Offset+4] = 'x'
	if lines := untimed(rendertest.Render(t, &Format, hive)); len(lines) != len(all)-1 || !slices.Contains(lines, "R\\?\\Ключ\tSecond=two") {
		t.Errorf("under a damaged key: got %q", lines)
	}
	got := rendertest.Render(t, &Format, sound[:root.Subkeys[1].Offset])
	if !slices.Equal(untimed(got), all[:8]) || len(got.Errors) != 1 || !strings.Contains(got.Errors[0], "truncated") {
		t.Errorf("cut short: got %q and %q", untimed(got), got.Errors)
	}
}

func TestDepthAndReportsAreBounded(t *testing.T) {
	got := rendertest.Render(t, &Format, w.Hive("", w.Path(strings.Repeat(`k\`, 700)+"k", &w.Key{Name: "k"})))
	if len(got.Lines) != maxDepth+1 || len(got.Errors) != maxReports+1 || !strings.HasSuffix(got.Errors[0], errDepth.Error()) {
		t.Errorf("got %d lines and %d errors", len(got.Lines), len(got.Errors))
	}
}

func TestStaleHeader(t *testing.T) {
	root, want := sample()
	hive := w.Hive("", root)
	if rendertest.Render(t, &Format, hive).Stale {
		t.Error("a clean hive is stale")
	}
	hive[4]++
	hive[41] = 0 // it has grown since
	if got := rendertest.Render(t, &Format, hive); !got.Stale || got.Errors != nil || !slices.Equal(untimed(got), want) {
		t.Errorf("got %+v", got.Errors)
	}
	if hive[28] = 6; Format.Confirm(hive) {
		t.Error("a transaction log is taken for a hive")
	}
}

func TestNetGetsWhatNoLineShows(t *testing.T) {
	hive := w.Hive("", &w.Key{Name: "KeyName", Values: []*w.KeyValue{
		w.StringValue("ValueName", "in a line\x00    behind its end"), w.StringValue("Tabs", "with\ttab"),
	}})
	stored := rendertest.Render(t, &Format, append(hive, "after the cells"...)).Stored
	for text, want := range map[string]bool{
		"KeyName": false, "ValueName": false, string(w.Wide("line")): false,
		string(w.Wide("behind its end")): true, string(w.Wide("with\ttab")): true, "after the cells": true,
	} {
		if bytes.Contains(stored, []byte(text)) != want {
			t.Errorf("the net has %q: %v", text, !want)
		}
	}
}

// hivex reads what the tests write, and changes it in its own way.
func TestAgainstHivex(t *testing.T) {
	if _, err := exec.LookPath("hivexsh"); err != nil {
		t.Skip(err)
	}
	root, want := sample()
	big, own := strings.Repeat("big ", 5000), strings.Repeat("own ", 2045) // both are more than a segment
	last := root.Subkeys[3].Subkeys[1]
	last.Values, want = append(last.Values, w.StringValue("Big", big)), append(want, "R\\ri\\Ключ\tBig="+big)
	path := filepath.Join(t.TempDir(), "hive")
	if err := os.WriteFile(path, w.Hive("", root), 0o666); err != nil {
		t.Fatal(err)
	}
	var script, printed string
	for _, line := range want {
		if key, value, ok := strings.Cut(line, "\t"); ok {
			name, data, _ := strings.Cut(value, "=")
			script, printed = script+"cd "+key[1:]+"\nlsval "+name+"\n", printed+data+"\n"
		}
	}
	shell := exec.Command("hivexsh", "-w", path)
	shell.Stdin = strings.NewReader(script + "cd \\\nsetval 3\n@\nstring:" + own + "\nN\ndword:0x10\nQ\nhex:11:20,00,00,00,00,00,00,00\ncommit\n")
	shell.Stderr = t.Output()
	if out, err := shell.Output(); err != nil || string(out) != printed {
		t.Fatalf("%v, and printed %.200q", err, out)
	}
	hive, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want = slices.Insert(want, 1, "R\t@="+own, "R\tN=0x00000010 (16)", "R\tQ=0x0000000000000020 (32)")
	if got := rendertest.Render(t, &Format, hive); !slices.Equal(untimed(got), want) || got.Errors != nil || got.Stale {
		t.Errorf("got %.100q and %q", untimed(got), got.Errors)
	}
}

func FuzzCells(f *testing.F) {
	root, _ := sample()
	root.Values = []*w.KeyValue{{Name: "N", Type: 4, Data: []byte{1, 0, 0, 0}}, {Name: "B", Type: 3, Data: w.Wide("some text")}}
	hive := w.Hive("", root)
	f.Add(bytes.TrimRight(hive[headerLen:], "\x00"))
	f.Add(w.Hive("", &w.Key{Values: []*w.KeyValue{{Type: 1, Data: bytes.Repeat([]byte{'a'}, segmentLen+2)}}})[headerLen:])
	f.Fuzz(func(t *testing.T, cells []byte) {
		data := slices.Concat(hive[:headerLen], cells)
		binary.LittleEndian.PutUint32(data[40:], uint32(len(cells)))
		if got := rendertest.Render(t, &Format, data); len(got.Lines)+len(got.Errors) == 0 {
			t.Error("it has neither a root nor an error")
		}
	})
}
