package follow_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/input/follow"
)

var errOver = errors.New("the script is over")

// A world is a directory and a clock, as a follow.System. It is also the follow.Client, and
// writes down what it is told.
type world struct {
	files   map[string]*node
	listed  func(path string) bool // nil lists only "log"
	maxHeld int
	noIDs   bool
	cost    time.Duration // of a call of Stat

	now          time.Time
	nodes        uint64
	open, opened int
	pauses       []time.Duration
	script       []func() // one step after each poll

	log []string
}

type node struct {
	id       uint64
	data     []byte
	modified time.Time
	err      error // in opening it
}

func newWorld() *world {
	return &world{files: map[string]*node{}, maxHeld: 100, now: time.Unix(1e9, 0)}
}

func (w *world) create(path, data string) {
	w.nodes++
	w.files[path] = &node{id: w.nodes}
	w.add(path, data)
}

func (w *world) add(path, data string) {
	n := w.files[path]
	w.now = w.now.Add(time.Microsecond)
	n.data, n.modified = append(n.data, data...), w.now
}

func (w *world) truncateLog() {
	w.files["log"].data = nil
	w.add("log", "")
}

func (w *world) rename(from, to string) {
	w.files[to] = w.files[from]
	delete(w.files, from)
}

func (w *world) info(n *node) follow.Info {
	info := follow.Info{ID: [2]uint64{1, n.id}, Size: int64(len(n.data)), Modified: n.modified.UnixNano(), Regular: true}
	if w.noIDs {
		info.ID = [2]uint64{}
	}
	info.Deleted = !slices.Contains(slices.Collect(maps.Values(w.files)), n)
	return info
}

func (w *world) Stat(path string) (follow.Info, error) {
	w.now = w.now.Add(w.cost)
	if n := w.files[path]; n != nil {
		return w.info(n), nil
	}
	return follow.Info{}, fs.ErrNotExist
}

type handle struct {
	*world
	node *node
}

func (w *world) Open(path string) (follow.Handle, error) {
	switch n := w.files[path]; {
	case n == nil:
		return nil, fs.ErrNotExist
	case n.err != nil:
		return nil, n.err
	default:
		w.open, w.opened = w.open+1, w.opened+1
		return handle{w, n}, nil
	}
}

func (h handle) Stat() (follow.Info, error) { return h.info(h.node), nil }
func (h handle) Close()                     { h.open-- }
func (h handle) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(h.node.data).ReadAt(p, offset)
}

func (w *world) Names(string) []string { return slices.Sorted(maps.Keys(w.files)) }
func (w *world) MaxHeld() int          { return w.maxHeld }
func (w *world) Now() time.Time        { return w.now }

func (w *world) Sleep(d time.Duration) {
	w.now, w.pauses = w.now.Add(d), append(w.pauses, d)
	w.script[0]()
	w.script = w.script[1:]
}

// A client is the other face of a world.
type client struct{ *world }

func (c client) List() ([]string, error) {
	if c.listed == nil {
		return []string{"log"}, nil
	}
	return slices.DeleteFunc(c.Names(""), func(path string) bool { return !c.listed(path) }), nil
}

func (w *world) note(format string, values ...string) {
	for _, value := range values {
		format = strings.Replace(format, "%", value, 1)
	}
	w.log = append(w.log, format)
}

func (c client) Open(path string, _ follow.Info, _ bool) follow.Stream { return &stream{c.world, path} }
func (c client) Fail(path string, err error)                           { c.note("% fails: %", path, err.Error()) }
func (c client) Note(path string, event follow.Event) {
	c.note("% is %", path, [...]string{"missing", "replaced", "truncated"}[event])
}

func (c client) Polled() error {
	if c.open > c.maxHeld {
		return fmt.Errorf("%d files are held open", c.open)
	}
	if len(c.script) == 0 {
		return errOver
	}
	return nil
}

type stream struct {
	*world
	path string
}

func (s *stream) Skip(data *io.SectionReader) error { return s.take("% skips %", data) }
func (s *stream) Read(data *io.SectionReader) error { return s.take("%: %", data) }
func (s *stream) Rename(path string)                { s.path = path }

func (s *stream) take(format string, data io.Reader) error {
	all, err := io.ReadAll(data)
	s.note(format, s.path, string(all))
	return err
}

func (s *stream) End() error {
	s.note("% ends", s.path)
	return nil
}

// run follows the world through its script, and returns all that the client was told.
func (w *world) run(t *testing.T, fromEnd bool, script ...func()) string {
	t.Helper()
	w.script = script
	if err := follow.Run(w, client{w}, follow.Options{FromEnd: fromEnd, Relists: w.listed != nil}); !errors.Is(err, errOver) {
		t.Fatal(err)
	}
	if w.open != 0 {
		t.Errorf("%d files are left open", w.open)
	}
	return strings.Join(w.log, "|")
}

// wait returns a step that only lets time pass.
func (w *world) wait(d time.Duration) func() { return func() { w.now = w.now.Add(d) } }
