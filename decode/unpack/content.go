package unpack

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

var errIsArchive = errors.New("unpack: Read of an archive")

// Content is an input or a member with its compression peeled off: either
// data to Read, or an archive whose Members are listed. It must be closed.
type Content struct {
	scope    *scope
	name     string
	depth    int  // how many archives enclose it
	live     bool // data may stall, so nothing is read before it is needed
	formats  []string
	format   *archive.Format // nil unless it is an archive
	data     io.Reader
	at       io.ReaderAt      // data again, if it allows random access
	size     int64            // of data, if at is set or the archive around has said; otherwise zero
	start    int64            // of an archive, in data
	set      *archive.Set     // if the archive has volumes
	verbatim bool             // it is not to be unpacked
	files    archive.RpmFiles // if it is the payload of an rpm
	listing  listing
}

// open peels the layers off the stream that start returns.
func (c *Content) open(start func() (io.Reader, error)) (*Content, error) {
	data, err := start()
	c.data = data
	if err == nil && !c.verbatim {
		err = c.peel(data)
	}
	if err != nil {
		c.scope.close()
		return nil, err
	}
	return c, nil
}

func (c *Content) peel(data io.Reader) error {
	limit := c.scope.unpacker.opts.MaxDepth
	for name := c.name; ; name = strings.TrimSuffix(name, path.Ext(name)) {
		h := &head{r: data}
		found := h.sniff(c.live, name)
		c.data = h
		switch {
		case len(h.unread) == 0 && !codec.IsEOF(h.err):
			return h.err
		case found.Stream == nil && c.scope.unpacker.opts.NoArchives:
			return nil
		case found.IsNone():
			return c.findBehindPrefix(h, name)
		case found.Archive != nil:
			return c.become(found.Archive)
		case len(c.formats) >= limit:
			return exceeded(ErrMaxDepth, "more than %d layers of compression", limit)
		}
		c.formats = append(c.formats, found.String())
		err := c.scope.run(found.String(), func() error {
			kit := c.newKit()
			streams := codec.Metered(kit.StreamsOf(found.Stream, h, c.threads), kit.Limits)
			data = &stage{r: streams, format: found.String(), scope: c.scope, idle: kit.Idle}
			return nil
		})
		if err != nil {
			return err
		}
		c.at, c.size = nil, 0
	}
}

// become makes the content an archive.
func (c *Content) become(format *archive.Format) error {
	if limit := c.scope.unpacker.opts.MaxDepth; c.depth >= limit {
		return exceeded(ErrMaxDepth, "archives nested more than %d deep", limit)
	}
	c.format, c.formats = format, append(c.formats, format.Name)
	c.listing.decoder.NewKit = c.newKit
	return nil
}

// newKit lends a kit until the content is closed.
func (c *Content) newKit() *codec.Kit {
	kit := c.scope.newKit()
	kit.Threads = c.threads
	return kit
}

// threads returns how many goroutines may decode the content. Only one
// content at a time gets several: that bounds their memory, and when others
// are open the processors have work already.
func (c *Content) threads() int {
	u := c.scope.unpacker
	if c.live || u.sharing.Load() != c.scope && !u.sharing.CompareAndSwap(nil, c.scope) {
		return 1
	}
	if c.scope.closed.Load() { // perhaps too late for close to see it
		u.sharing.CompareAndSwap(c.scope, nil)
		return 1
	}
	return u.opts.Threads
}

// Formats returns the layers found, outermost first, such as zstd and tar.
// It is empty for plain data.
func (c *Content) Formats() []string { return slices.Clone(c.formats) }

// IsArchive reports whether the content has Members rather than data to Read.
func (c *Content) IsArchive() bool { return c.format != nil }

// Read reads the data of a Content that is not an archive. Damaged input
// yields all that precedes the damage, then an error that names the format
// and the cause. From a pipe, Read returns what there is instead of waiting
// for more; otherwise it fills p.
func (c *Content) Read(p []byte) (n int, err error) {
	if c.IsArchive() {
		return 0, errIsArchive
	}
	for err == nil && n < len(p) && (n == 0 || !c.live) {
		if c.scope.closed.Load() {
			return n, codec.ErrClosed
		}
		var more int
		more, err = c.data.Read(p[n:])
		n += more
	}
	return n, err
}

// Close stops the work on the content and on any members opened from it, and
// gives up their windows and spools. It may be called more than once, and
// while another goroutine reads: it does not wait, and that Read fails with
// [io/fs.ErrClosed] at the latest when the source next returns.
func (c *Content) Close() error {
	c.scope.close()
	return nil
}
