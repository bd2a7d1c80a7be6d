package unpack

import (
	"cmp"
	"errors"
	"io"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

var errPassed error = &codec.FinalError{Err: errors.New("unpack: member was already opened or passed")}

// A Member is a regular file in an archive.
type Member struct {
	// Name is the name as stored, in UTF-8 where the format says how to get
	// there or the code page can be detected. It is untrusted. It is empty for
	// bytes that belong to no file, such as those after the archive's end.
	Name string

	archive *Content
	entry   archive.Entry
	opened  bool
}

// Path returns Name with slashes between its folders, where a zip archive has
// the backslashes of some Windows tools.
func (m *Member) Path() string { return cmp.Or(m.entry.Path, m.Name) }

// Open opens the member as [Unpacker.Open] does an input, within the limits
// of the input that it is part of. It fails for a member that is encrypted
// or uses an unsupported method, which does not affect the others.
func (m *Member) Open() (*Content, error) {
	outer := m.archive
	c := &Content{
		scope:    newScope(outer.scope.unpacker, outer.scope),
		name:     m.Name,
		verbatim: m.entry.Verbatim,
		files:    m.entry.Files,
		size:     m.entry.Length,
		depth:    outer.depth + 1,
		live:     outer.live && outer.format.Access == archive.Streamed,
	}
	if m.entry.At != nil {
		c.at = &sourceAt{m.entry.At, c.scope}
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
	return outer.scope.run(outer.format.Name, work)
}

type turnReader struct {
	member *Member
	r      io.Reader
}

func (t *turnReader) Read(p []byte) (n int, err error) {
	outer := t.member.archive
	err = t.member.inTurn(func() (err error) {
		n, err = t.r.Read(p)
		err = codec.Blame(outer.format.Name, err)
		if err != nil && !codec.IsEOF(err) && outer.format.Access == archive.Streamed {
			outer.listing.fault = err
		}
		return err
	})
	return n, err
}
