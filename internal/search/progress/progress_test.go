package progress

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestLine(t *testing.T) {
	for want, got := range map[string]string{
		"0 B, 0 B/s":                             line(0, 100, time.Second),
		"1.5 KiB, 768 B/s":                       line(1536, 0, 2*time.Second),
		"3.0 GiB, 3.0 GiB/s":                     line(3<<30, 1<<30, time.Second),
		"2.0 MiB of 8.0 MiB, 1.0 MiB/s, 6s left": line(2<<20, 8<<20, 2*time.Second),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A terminal keeps the text that a real one would show.
type terminal struct{ text string }

func (s *terminal) Write(p []byte) (int, error) {
	text := strings.NewReplacer(noWrap, "", wrap, "").Replace(string(p))
	if rest, ok := strings.CutPrefix(text, erase); ok {
		s.text, text = s.text[:strings.LastIndexByte(s.text, '\n')+1], rest
	}
	s.text += text
	return len(p), nil
}

// manual returns a Meter that draws only when its tick is called.
func manual() (*Meter, *terminal) {
	screen := &terminal{}
	return &Meter{terminal: screen, began: time.Now().Add(-delay), timer: time.NewTimer(time.Hour)}, screen
}

func TestLineNeverMixesWithResults(t *testing.T) {
	m, screen := manual()
	m.Start(100).Reach(10)
	for _, text := range []string{"one\n", "tw", "o\n"} {
		m.tick()
		_, _ = io.WriteString(m.Guard(screen), text)
	}
	if m.tick(); !strings.HasPrefix(screen.text, "one\ntwo\n10 B, ") {
		t.Errorf("while running: %q", screen.text)
	}
	m.Stop()
	if m.tick(); screen.text != "one\ntwo\n" {
		t.Errorf("at the end: %q", screen.text)
	}
}

func TestIdlePipeShowsNothing(t *testing.T) {
	m, screen := manual()
	m.Start(-1).Reach(1 << 20)
	if m.tick(); screen.text == "" {
		t.Error("no line for a busy pipe")
	}
	if m.tick(); screen.text != "" {
		t.Errorf("an idle pipe shows %q", screen.text)
	}
}

func TestTimeLeftCoversAllInputs(t *testing.T) {
	m, screen := manual()
	m.SetSizer(func() int64 { return 1000 })
	m.Start(100).Finish()
	archive := m.Start(200)
	_, _ = archive.Reader(strings.NewReader("head")).Read(make([]byte, 10))
	_, _ = archive.ReaderAt(strings.NewReader("a member")).ReadAt(make([]byte, 6), 2)
	for m.tick(); m.total.Load() == 0; {
		runtime.Gosched()
	}
	if m.tick(); !strings.HasPrefix(screen.text, "110 B of 1000 B, ") {
		t.Errorf("got %q", screen.text)
	}
}
