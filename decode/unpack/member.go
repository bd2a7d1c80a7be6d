package unpack

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"math"
	"sync"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/codec"
)

var errPassed error = &codec.FinalError{Err: errors.New("unpack: member was already opened or passed")}

// listing is the progress through an archive.
type listing struct {
	// mu keeps a straggling Read of one member from overlapping the step to
	// the next, where they share a stream.
	mu       sync.Mutex
	reader   archive.Reader
	decoder  archive.Decoder
	current  *Member
	fault    error // in reading the current member of a stream
	declared int64 // the sum of the sizes that entries have declared
	cut      error // why the spool is incomplete
	done     bool
}

// A Member is a regular file in an archive.
type Member struct {
	// Name is the name as stored, in UTF-8 where the format says how to get
	// there. It is untrusted. It is empty for bytes after the archive's end.
	Name string

	archive *Content
	entry   archive.Entry
	opened  bool
	reading bool // it was opened in turn without an error
}

// Parallel reports whether members may be opened concurrently, and after the
// iteration has moved on, until Close. That is so for zip. In other archives
// a member can be opened once, and moving on closes its Content.
func (c *Content) Parallel() bool { return c.IsArchive() && c.format.Access == archive.Independent }

// Members lists the regular files of an archive in its own order, once. An
// error is damage to the archive itself, or a limit, and is the last item.
// Damage inside a member of a stream is reported by its Read, and again here as
// the same error value, since it also hides the members after it.
func (c *Content) Members() iter.Seq2[*Member, error] {
	return func(yield func(*Member, error) bool) {
		for c.IsArchive() {
			member, err := c.next()
			if codec.IsEOF(err) || !yield(member, err) {
				return
			}
		}
	}
}

func (c *Content) next() (*Member, error) {
	if !c.Parallel() {
		c.scope.closeChildren()
	}
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.done {
		return nil, io.EOF
	}
	l.current = nil
	var entry archive.Entry
	err := c.scope.run(c.format.Name, func() (err error) {
		if l.reader == nil {
			if l.reader, err = c.openArchive(); err != nil {
				return err
			}
		}
		if entry, err = l.reader.Next(); err != nil {
			return err
		}
		// Going by declared sizes refuses a bomb before it is decoded, and at
		// the same member however many are being read at once.
		l.declared += min(entry.Size, math.MaxInt64-l.declared)
		return c.scope.meter.check(max(l.declared, c.scope.meter.expanded.Load()))
	})
	if err != nil {
		l.done = true
		if !codec.IsEOF(err) {
			err = cmp.Or(l.fault, err)
		}
		return nil, cmp.Or(l.cut, err)
	}
	l.fault = nil
	l.current = &Member{Name: entry.Name, archive: c, entry: entry}
	return l.current, nil
}

func (c *Content) openArchive() (archive.Reader, error) {
	src := &archive.Source{Decoder: &c.listing.decoder}
	if c.format.Access == archive.Streamed {
		src.In = c.scope.newKit().Buffer(c.data)
	} else if c.at == nil {
		spool := c.scope.newSpool()
		var err error
		if c.listing.cut, err = spool.fill(c.data); err != nil {
			return nil, err
		}
		c.at, c.size = &sourceAt{spool, c.scope}, spool.size
	}
	src.At, src.Size = c.at, c.size
	return c.format.Open(src)
}

// Open opens the member as [Unpacker.Open] does an input, within the limits
// of the input that it is part of. It fails for a member that is encrypted
// or uses an unsupported method, which does not affect the others.
func (m *Member) Open() (*Content, error) {
	outer := m.archive
	c := &Content{
		scope: newScope(outer.scope.unpacker, outer.scope),
		name:  m.Name,
		depth: outer.depth + 1,
		live:  outer.live && outer.format.Access == archive.Streamed,
	}
	return c.open(func() (io.Reader, error) {
		data := &stage{format: outer.format.Name, scope: c.scope}
		err := c.scope.run(data.format, func() (err error) {
			if outer.Parallel() {
				decoder := &archive.Decoder{NewKit: c.newKit}
				data.idle = decoder.Idle
				data.r, err = m.entry.Open(decoder)
			} else {
				data.r, err = m.openInTurn()
			}
			return err
		})
		if m.entry.Expands {
			data.r = codec.Metered(data.r, &lease{scope: c.scope})
		}
		return data, err
	})
}

func (m *Member) openInTurn() (io.Reader, error) {
	turn := &turnReader{member: m}
	return turn, m.inTurn(func() (err error) {
		if m.opened {
			return errPassed
		}
		m.opened = true
		turn.r, err = m.entry.Open(&m.archive.listing.decoder)
		return err
	})
}

// inTurn runs work on the archive's one stream, if it is still at this member.
func (m *Member) inTurn(work func() error) error {
	outer := m.archive
	outer.listing.mu.Lock()
	defer outer.listing.mu.Unlock()
	if outer.listing.current != m {
		return errPassed
	}
	err := outer.scope.run(outer.format.Name, work)
	if m.reading && err != nil && !codec.IsEOF(err) && outer.format.Access == archive.Streamed {
		outer.listing.fault = err
	}
	return err
}

type turnReader struct {
	member *Member
	r      io.Reader
}

func (t *turnReader) Read(p []byte) (n int, err error) {
	err = t.member.inTurn(func() (err error) {
		t.member.reading = true
		n, err = t.r.Read(p)
		return err
	})
	return n, err
}
