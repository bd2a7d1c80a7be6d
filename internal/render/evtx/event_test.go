package evtx

import (
	"encoding/xml"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/dev/rendertest"
	w "github.com/u16find/u16find/internal/dev/winfiles"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 123456700, time.UTC)

const (
	noonText = "2026-03-02T12:00:00.1234567Z"
	system   = noonText + "\tEventID=1\tProvider=Microsoft-Windows-Security-Auditing\tChannel=Security\tComputer=FS01\tEventRecordID=1"
)

func raw(kind byte, data string) w.Value { return w.Value{Type: kind, Data: []byte(data)} }

func logOf(data w.XML) []byte {
	var l w.Log
	l.AddEvent(noon, 1, data)
	return l.Bytes()
}

func onlyLine(t *testing.T, log []byte) string {
	t.Helper()
	r := rendertest.Render(t, &Format, log)
	if len(r.Lines) != 1 || r.Errors != nil {
		t.Fatalf("got %q and %q, want one line", r.Lines, r.Errors)
	}
	return r.Lines[0]
}

const guid = "\x25\x96\x84\x54\x78\x54\x94\x49\xa5\xba\x3e\x3b\x03\x28\xc3\x0d"

// In want, a bar stands between the items of an array.
var values = []struct {
	value w.Value
	want  string
}{
	{w.Value{}, ""},
	{w.String("C:\\Отчёт 😀 <&>\x00\x00"), `C:\Отчёт 😀 <&>`},
	{w.String("a\tb\r\nc\nd\x00e\x1b[0m"), "a b c d e [0m"},
	{raw(0x01, "a\x00\x00\xd8b"), "a\uFFFD"},
	{raw(0x02, "plain\x00"), "plain"},
	{raw(0x02, "caf\xe9\n"), "café "},
	{raw(0x02, "café"), "café"},
	{w.Number(0x03, 1, 0xFE), "-2"},
	{w.Number(0x04, 1, 0xFE), "254"},
	{w.Number(0x05, 2, 0x8000), "-32768"},
	{w.Number(0x06, 2, 0x8000), "32768"},
	{w.Number(0x07, 4, math.MaxUint32), "-1"},
	{w.Number(0x08, 4, math.MaxUint32), "4294967295"},
	{w.Number(0x09, 8, 1<<63), "-9223372036854775808"},
	{w.Number(0x0A, 8, math.MaxUint64), "18446744073709551615"},
	{w.Number(0x0B, 4, uint64(math.Float32bits(0.1))), "0.1"},
	{w.Number(0x0C, 8, math.Float64bits(-1234567.5)), "-1234567.5"},
	{w.Number(0x0C, 8, math.Float64bits(1e300)), "1e+300"},
	{w.Number(0x0C, 8, math.Float64bits(math.Inf(1))), "+Inf"},
	{w.Number(0x0D, 4, 1), "true"},
	{w.Number(0x0D, 4, 0), "false"},
	{raw(0x0E, "\xd9\x06\x00"), "D90600"},
	{raw(0x0F, guid), "{54849625-5478-4994-A5BA-3E3B0328C30D}"},
	{w.Number(0x10, 4, 0x10), "0x10"},
	{w.Number(0x10, 8, 0xFFFF800000001000), "0xffff800000001000"},
	{w.Number(0x11, 8, 0), "1601-01-01T00:00:00.0000000Z"},
	{w.Number(0x11, 8, w.FileTime(noon)), noonText},
	{raw(0x12, "\xea\x07\x03\x00\x01\x00\x02\x00\x0c\x00\x05\x00\x06\x00\x07\x00"), "2026-03-02T12:05:06.0070000Z"},
	{w.SID(21, math.MaxUint32, 500), "S-1-5-21-4294967295-500"},
	{raw(0x13, "\x01\x00\x01\x00\x00\x00\x00\x0A"), "S-1-0x01000000000A"},
	{w.Number(0x14, 4, 0), "0x0"},
	{w.Number(0x15, 8, 0x3e7), "0x3e7"},
	{w.Number(0x20, 4, 8), "0x8"},
	{w.Value{Type: 0x23, Data: w.Wide("<a/>")}, "<a/>"},

	{w.Value{Type: 0x81, Data: w.Wide("one\x00\x00three")}, "one||three"},
	{raw(0x81, ""), ""},
	{raw(0x82, "one\x00two\x00"), "one|two"},
	{raw(0x83, "\x01\xff"), "1|-1"},
	{raw(0x86, "\x01\x00\x02\x00"), "1|2"},
	{w.Number(0x8D, 8, 1), "true|false"},
	{raw(0x8F, guid+guid), "{54849625-5478-4994-A5BA-3E3B0328C30D}|{54849625-5478-4994-A5BA-3E3B0328C30D}"},
	{raw(0x90, "\x01\x00\x00\x00\x02\x00\x00\x00\x03\x00\x00\x00"), "0x1|0x2|0x3"},
	{w.Value{Type: 0x93, Data: slices.Concat(w.SID(18).Data, w.SID(32, 544).Data)}, "S-1-5-18|S-1-5-32-544"},
	{w.Number(0x94, 8, 0xA_0000_000B), "0xb|0xa"},

	// What cannot be read as its type is not lost.
	{raw(0x08, "\x01\x02\x03"), "010203"},
	{raw(0x13, "\x01\x09\x00\x00\x00\x00\x00\x05"), "0109000000000005"},
	{raw(0x7F, "\xab"), "AB"},
	{raw(0x86, "\x01\x00\x02"), "1|02"},
}

func TestValues(t *testing.T) {
	for _, c := range values {
		got := onlyLine(t, logOf(w.XML{Root: w.EventData("V"), Values: []w.Value{c.value}}))
		if want := system + "\tV=" + strings.ReplaceAll(c.want, "|", "\tV="); got != want {
			t.Errorf("type %#x:\ngot  %q\nwant %q", c.value.Type, got, want)
		}
	}
}

var cleared = w.Tag("LogFileCleared", w.Tag("Error").With("Code", w.Text("5")), w.Tag("Who", w.Text("root"))).With("xmlns", w.Text("urn:x"))

var shapes = []struct {
	name string
	data w.XML
	want string
}{
	{"no data", w.XML{Root: w.Tag("EventData")}, ""},
	{"unnamed data", w.XML{
		Root:   w.Tag("EventData", w.Tag("Data", w.Optional(0)), w.Tag("Data"), w.Tag("Binary", w.Optional(1))).With("Name", w.Text("LEAK")),
		Values: []w.Value{w.String("a"), {}},
	}, "EventData=LEAK\tData=a\tData="},
	{"too few values", w.XML{Root: w.EventData("A", "B"), Values: []w.Value{w.String("a")}}, "A=a\tB="},
	{"a name that is a value", w.XML{
		Root: w.Tag("EventData", w.Tag("Data", w.Text("x")).With("Name", w.Substitution(0))), Values: []w.Value{w.Number(0x04, 1, 7)},
	}, "7=x"},
	{"text in parts", w.XML{
		Root:   w.Tag("EventData", w.Tag("Data", w.Text("R"), w.Entity("amp"), w.Character('D'), w.CDATA("<"), w.Entity("nbsp"), w.Substitution(0), w.Instruction("pi"))),
		Values: []w.Value{raw(0x84, "\x01\x02")},
	}, "Data=R&D<&nbsp;1 2"},
	{"user data", w.XML{Root: w.Tag("UserData", cleared)}, "UserData=LogFileCleared\tCode=5\tWho=root"},
	{"user data in a value", w.XML{Root: w.Tag("UserData", w.Optional(0)), Values: []w.Value{{XML: &w.XML{Root: cleared}}}},
		"UserData=LogFileCleared\tCode=5\tWho=root"},
	{"elements without a template", w.XML{Root: w.Tag("UserData", cleared), Plain: true}, "UserData=LogFileCleared\tCode=5\tWho=root"},
}

func TestShapes(t *testing.T) {
	for _, c := range shapes {
		if got, want := onlyLine(t, logOf(c.data)), strings.TrimSuffix(system+"\t"+c.want, "\t"); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", c.name, got, want)
		}
	}
}

// A forwarded event has no template, and its own time is not that of its record.
func TestForwardedEvent(t *testing.T) {
	var l w.Log
	l.Add(noon, w.XML{Plain: true, Root: w.Tag("Event",
		w.Text("\r\n  "),
		w.Tag("System",
			w.Tag("Computer", w.Text("WS7")), w.Tag("EventID", w.Text("4625")), w.Tag("Security"),
			w.Tag("TimeCreated").With("SystemTime", w.Text("2026-01-01T00:00:00.000Z"))),
		w.Tag("EventData", w.Tag("Data", w.Text("9")).With("Name", w.Text("EventID"))),
		w.Tag("RenderingInfo",
			w.Tag("Message", w.Text("An account\r\nfailed")), w.Tag("Keywords", w.Tag("Keyword", w.Text("Audit Failure")))).With("Culture", w.Text("en-US")),
	)})
	const want = "2026-01-01T00:00:00.000Z\tEventID=4625\tComputer=WS7\tEventID=9\tCulture=en-US\tMessage=An account failed\tKeyword=Audit Failure"
	if got := onlyLine(t, l.Bytes()); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestEventWithoutTime(t *testing.T) {
	var l w.Log
	l.Add(noon, w.XML{Root: w.Tag("Event", w.Tag("A", w.Text("b")))})
	if got := onlyLine(t, l.Bytes()); got != noonText+"\tA=b" {
		t.Errorf("got %q", got)
	}
}

func securityLog(chunks int) *w.Log {
	return w.SecurityLog(func(l *w.Log) bool { return l.Len() > (chunks-1)*chunkLen && len(l.Offsets)%50 == 49 })
}

func TestAgainstLibevtx(t *testing.T) {
	if _, err := exec.LookPath("evtxexport"); err != nil {
		t.Skip(err)
	}
	log, path := securityLog(3).Bytes(), filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, log, 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("evtxexport", "-f", "xml", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	padding := regexp.MustCompile(`=0x0+`)
	for _, text := range regexp.MustCompile(`(?s)<Event .*?</Event>`).FindAll(out, -1) {
		var e struct {
			System struct {
				EventID, EventRecordID, Channel, Computer string
				Provider, TimeCreated                     struct {
					Name       string `xml:",attr"`
					SystemTime string `xml:",attr"`
				}
			}
			Data []struct {
				Name  string `xml:",attr"`
				Value string `xml:",chardata"`
			} `xml:"EventData>Data"`
		}
		if err := xml.Unmarshal(text, &e); err != nil {
			t.Fatal(err)
		}
		s := e.System
		line := strings.TrimSuffix(s.TimeCreated.SystemTime, "00Z") + "Z\tEventID=" + s.EventID + "\tProvider=" + s.Provider.Name +
			"\tChannel=" + s.Channel + "\tComputer=" + s.Computer + "\tEventRecordID=" + s.EventRecordID
		for _, d := range e.Data {
			line += "\t" + d.Name + "=" + d.Value
		}
		want = append(want, padding.ReplaceAllString(line, "=0x"))
	}
	got := rendertest.Render(t, &Format, log).Lines
	if len(got) != len(want) || len(got) < 300 {
		t.Fatalf("got %d events, and evtxexport %d", len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("got  %q\nwant %q", got[i], want[i])
		}
	}
}
