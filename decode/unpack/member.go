package unpack

import (
	"errors"
	"io"
	"iter"
	"math"
	"sync"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/codec"
	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

var errPassed error = &codec.FinalError{Err: errors.New("unpack: member was already opened or passed")}

// listing is the progress through an archive.
type listing struct {
	// mu keeps a straggling Read of one member from overlapping the step to
	// the next, where they share a stream.
	mu       sync.Mutex
	reader   archive.Reader
	current  *Member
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
}

// Parallel reports whether members may be opened concurrently, and after the
// iteration has moved on, until Close. That is so for zip. In other archives
// a member can be opened once, and moving on closes its Content.
func (c *Content) Parallel() bool { return c.format == magic.Zip }

// Members lists the regular files of an archive in its own order, once. An
// error is damage to the archive itself, or a limit, and is the last item.
// Damage inside a member of a stream is reported by its Read and again here,
// since it also hides the members after it.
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
	err := c.scope.run(c.format.String(), func() (err error) {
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
		if l.done = true; l.cut != nil {
			err = l.cut
		}
		return nil, err
	}
	l.current = &Member{Name: entry.Name, archive: c, entry: entry}
	return l.current, nil
}

func (c *Content) openArchive() (archive.Reader, error) {
	if c.format == magic.Tar {
		return archive.NewTar(c.scope.newKit().Buffer(c.data)), nil
	}
	if c.at == nil {
		spool := c.scope.newSpool()
		var err error
		if c.listing.cut, err = spool.fill(c.data); err != nil {
			return nil, err
		}
		c.at, c.size = &sourceAt{spool, c.scope}, spool.size
	}
	if c.format == magic.Zip {
		return archive.NewZip(c.at, c.size)
	}
	return archive.NewSevenZip(c.at, c.size, c.scope.newKit)
}

// Open opens the member as [Unpacker.Open] does an input, within the limits
// of the input that it is part of. It fails for a member that is encrypted
// or uses an unsupported method, which does not affect the others.
func (m *Member) Open() (*Content, error) {
	outer := m.archive
	c := &Content{
		scope: newScope(outer.scope.unpacker, outer.scope),
		depth: outer.depth + 1,
		live:  outer.live && outer.format == magic.Tar,
	}
	return c.open(func() (io.Reader, error) {
		data := &stage{format: outer.format.String(), scope: c.scope}
		err := c.scope.run(data.format, func() (err error) {
			if outer.Parallel() {
				data.r, err = m.entry.Open(func() *codec.Kit {
					data.kit = c.scope.newKit()
					return data.kit
				})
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
		turn.r, err = m.entry.Open(nil)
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
	return outer.scope.run(outer.format.String(), work)
}

type turnReader struct {
	member *Member
	r      io.Reader
}

func (t *turnReader) Read(p []byte) (n int, err error) {
	err = t.member.inTurn(func() (err error) {
		n, err = t.r.Read(p)
		return err
	})
	return n, err
}
