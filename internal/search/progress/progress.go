// Package progress shows one line on a terminal while a search takes long.
package progress

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	delay    = time.Second // before the line first appears
	interval = time.Second / 5
	erase    = "\r\x1b[K"
	// A line that wrapped on a narrow terminal could not be erased.
	noWrap, wrap = "\x1b[?7l", "\x1b[?7h"
)

// A Meter counts the bytes searched and draws the line. A nil Meter does nothing.
type Meter struct {
	done, total atomic.Int64
	unbounded   atomic.Int32 // inputs under way whose size is not known

	mu       sync.Mutex
	terminal io.Writer
	began    time.Time
	timer    *time.Timer
	shown    bool
	midLine  bool // the cursor is after output that the line would overwrite
	stopped  bool
	last     int64
	sizer    func() int64
}

// New returns a running Meter that draws on terminal.
func New(terminal io.Writer) *Meter {
	m := &Meter{terminal: terminal, began: time.Now()}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.timer = time.AfterFunc(delay, m.tick)
	return m
}

// SetSizer gives the Meter a way to learn the number of bytes to search, which
// returns 0 if it cannot tell. It is called when the line is first due.
func (m *Meter) SetSizer(sizer func() int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sizer = sizer
}

func (m *Meter) tick() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stopped {
		return
	}
	if sizer := m.sizer; sizer != nil {
		m.sizer = nil
		go func() { m.total.Store(sizer()) }()
	}
	// A pipe that is merely waiting, as with tail -f or a keyboard, is no progress.
	done, waiting := m.done.Load(), m.unbounded.Load() > 0
	const trickle = 64 << 10
	if m.midLine || waiting && done-m.last < trickle || inBackground(m.terminal) {
		m.hide()
	} else {
		text := line(done, m.total.Load(), time.Since(m.began))
		_, _ = io.WriteString(m.terminal, erase+noWrap+text+wrap) // a lost frame harms nothing
		m.shown = true
	}
	m.last = done
	m.timer.Reset(interval)
}

// line describes the progress. Total is 0 if it is not known.
func line(done, total int64, elapsed time.Duration) string {
	rate := float64(done) / elapsed.Seconds()
	if total <= done || done == 0 {
		return fmt.Sprintf("%s, %s/s", Bytes(done), Bytes(int64(rate)))
	}
	left := time.Duration(float64(total-done) / rate * float64(time.Second))
	return fmt.Sprintf("%s of %s, %s/s, %v left", Bytes(done), Bytes(total), Bytes(int64(rate)), left.Round(time.Second))
}

// Bytes formats a size for people.
func Bytes(n int64) string {
	size, unit := float64(n), -1
	for ; size >= 1024; size /= 1024 {
		unit++
	}
	if unit < 0 {
		return fmt.Sprintf("%d B", n)
	}
	return fmt.Sprintf("%.1f %ciB", size, "KMGTPE"[unit])
}

func (m *Meter) hide() {
	if m.shown {
		_, _ = io.WriteString(m.terminal, erase)
		m.shown = false
	}
}

// Stop removes the line for good.
func (m *Meter) Stop() {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = true
	m.timer.Stop()
	m.hide()
}

// Guard returns a writer to w that first takes the line off the screen.
func (m *Meter) Guard(w io.Writer) io.Writer {
	if m == nil {
		return w
	}
	return guarded{m, w}
}

type guarded struct {
	meter *Meter
	w     io.Writer
}

func (g guarded) Write(p []byte) (int, error) {
	g.meter.mu.Lock()
	defer g.meter.mu.Unlock()
	g.meter.hide()
	g.meter.midLine = len(p) > 0 && p[len(p)-1] != '\n'
	return g.w.Write(p)
}

// An Input is the progress of one file. A nil Input does nothing.
type Input struct {
	meter   *Meter
	size    int64
	reached atomic.Int64
}

// Start adds a file, whose size is negative if it is not known.
func (m *Meter) Start(size int64) *Input {
	if m == nil {
		return nil
	}
	if size < 0 {
		m.unbounded.Add(1)
	}
	return &Input{meter: m, size: size}
}

// Reach notes that the file is searched up to offset.
func (in *Input) Reach(offset int64) { in.meter.done.Add(offset - in.reached.Swap(offset)) }

// Finish notes that the file is done with.
func (in *Input) Finish() {
	switch {
	case in == nil:
	case in.size < 0:
		in.meter.unbounded.Add(-1)
	default:
		in.Reach(in.size)
	}
}

// Reader returns a reader of r that counts its bytes as progress.
func (in *Input) Reader(r io.Reader) io.Reader {
	if in == nil {
		return r
	}
	return counted{in, r}
}

type counted struct {
	input *Input
	r     io.Reader
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.input.advance(n)
	return n, err
}

// ReaderAt is Reader for random access. It leaves a nil r as it is.
func (in *Input) ReaderAt(r io.ReaderAt) io.ReaderAt {
	if in == nil || r == nil {
		return r
	}
	return countedAt{in, r}
}

type countedAt struct {
	input *Input
	r     io.ReaderAt
}

func (c countedAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.r.ReadAt(p, offset)
	c.input.advance(n)
	return n, err
}

// advance counts n more bytes, on any goroutine. Finish corrects for any that
// were read twice.
func (in *Input) advance(n int) {
	in.reached.Add(int64(n))
	in.meter.done.Add(int64(n))
}
