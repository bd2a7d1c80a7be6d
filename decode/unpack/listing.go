package unpack

import (
	"cmp"
	"io"
	"io/fs"
	"iter"
	"math"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// listing is the progress through an archive.
type listing struct {
	// mu keeps a straggling Read of one member from overlapping the step to
	// the next, where they share a stream.
	mu       sync.Mutex
	source   *archive.Source
	reader   archive.Reader
	decoder  archive.Decoder
	ahead    []archive.Entry // to be listed before the reader is asked
	current  *Member
	fault    error // in reading the current member of a stream
	declared int64 // the sum of the sizes that entries have declared
	cut      error // why the spool or the set of volumes is incomplete
	err      error // what follows ahead: io.EOF once it has been returned
}

// Parallel reports whether members may be opened concurrently, and after the
// iteration has moved on, until Close. That is so for zip and compound files.
// In other archives a member can be opened once, and moving on closes its Content.
func (c *Content) Parallel() bool { return c.IsArchive() && c.format.Access == archive.Independent }

// Members lists the regular files of an archive in its own order, once. An
// error is damage to the archive itself, or a limit, and is the last item.
// Damage inside a member of a stream is reported by its Read, and again here as
// the same error value, since it also hides the members after it.
func (c *Content) Members() iter.Seq2[*Member, error] {
	return func(yield func(*Member, error) bool) {
		for c.IsArchive() {
			member, err := c.nextMember()
			if codec.IsEOF(err) || !yield(member, err) {
				return
			}
		}
	}
}

// Find returns the first member whose [Member.Path] is path, in any case, without
// disturbing Members. It goes through the archive's list each time. If there is
// no such member, or the archive is not Parallel, the error is [fs.ErrNotExist].
func (c *Content) Find(path string) (found *Member, err error) {
	if !c.Parallel() {
		return nil, fs.ErrNotExist
	}
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.startListing(); l.reader == nil {
		return nil, cmp.Or(l.cut, l.err)
	}
	err = c.scope.run(c.format.Name, func() error {
		reader, err := c.format.Open(l.source)
		for err == nil {
			var entry archive.Entry
			if entry, err = reader.Next(); err == nil && strings.EqualFold(cmp.Or(entry.Path, entry.Name), path) {
				found = &Member{Name: entry.Name, archive: c, entry: entry}
				break
			}
		}
		return err
	})
	if codec.IsEOF(err) {
		return nil, fs.ErrNotExist
	}
	return found, err
}

func (c *Content) nextMember() (*Member, error) {
	if !c.Parallel() {
		c.scope.closeChildren()
	}
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	l.current = nil
	entry, err := c.nextEntry()
	if err != nil {
		return nil, err
	}
	l.current, l.fault = &Member{Name: entry.Name, archive: c, entry: entry}, nil
	return l.current, nil
}

// nextEntry is called with the listing's lock.
func (c *Content) nextEntry() (entry archive.Entry, err error) {
	l := &c.listing
	c.startListing()
	if len(l.ahead) > 0 {
		entry, l.ahead = l.ahead[0], l.ahead[1:]
		return entry, nil
	}
	if l.err == nil {
		l.err = c.scope.run(c.format.Name, func() (err error) {
			if entry, err = l.reader.Next(); err != nil {
				return err
			}
			// Going by declared sizes refuses a bomb before it is decoded, and at
			// the same member however many are being read at once.
			l.declared += min(entry.Size, math.MaxInt64-l.declared)
			return c.scope.meter.check(max(l.declared, c.scope.meter.expanded.Load()))
		})
	}
	if l.err == nil {
		return entry, nil
	}
	err = l.err
	if !codec.IsEOF(err) {
		err = cmp.Or(l.fault, err)
	}
	err, l.err, l.cut = cmp.Or(l.cut, err), io.EOF, nil
	return archive.Entry{}, err
}

// startListing opens the archive, unless that has been tried.
func (c *Content) startListing() {
	l := &c.listing
	if l.reader != nil || l.err != nil {
		return
	}
	l.err = c.scope.run(c.format.Name, func() (err error) {
		if l.source, err = c.source(); err == nil {
			l.reader, err = c.format.Open(l.source)
		}
		return err
	})
}

// source gives the archive's reader the kind of access that it needs.
func (c *Content) source() (*archive.Source, error) {
	l := &c.listing
	src := &archive.Source{In: c.data, Compressed: len(c.formats) > 1, Files: c.files, Decoder: &l.decoder}
	for _, page := range c.scope.unpacker.opts.NameEncodings {
		src.Pages = append(src.Pages, charset.Encoding(page))
	}
	if c.set != nil {
		l.cut = c.set.Missing
		if len(c.set.Volumes) == 0 {
			return nil, l.cut
		}
		if prefix := c.set.Prefix; prefix != nil {
			l.listPrefix(prefix, prefix.Size())
		}
		src.SetVolumes(c.set.Volumes)
		return src, nil
	}
	if c.at == nil && c.format.Access != archive.Streamed {
		spool := c.scope.newSpool()
		var err error
		if l.cut, err = spool.fill(c.data); err != nil {
			return nil, err
		}
		c.at, c.size = &sourceAt{spool, c.scope}, spool.size
	}
	if c.at == nil {
		return src, nil
	}
	at := c.at
	if c.start > 0 {
		at = io.NewSectionReader(c.at, c.start, c.size-c.start)
		l.listPrefix(c.at, c.start)
	}
	src.SetVolumes([]archive.Volume{{At: at, Size: c.size - c.start}})
	return src, nil
}

// listPrefix lists the bytes that come before the archive, unless they are padding.
func (l *listing) listPrefix(at io.ReaderAt, size int64) {
	entry, err := archive.Unnamed(at, 0, size)
	if err != nil && !codec.IsEOF(err) {
		entry.Open = func(*archive.Decoder) (io.Reader, error) { return nil, err }
	}
	if entry.Verbatim = true; entry.Open != nil {
		l.ahead = append(l.ahead, entry)
	}
}

// Parts divides an archive of several solid blocks, as 7z and CAB can be, into
// archives of one block each. They may be listed concurrently until Close, and
// each must be closed. In order, their Members are those of the whole, which
// must then not be asked for. Parts returns nil for any other content.
func (c *Content) Parts() iter.Seq[*Content] {
	if !c.IsArchive() || c.format.Access != archive.Solid {
		return nil
	}
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	c.startListing()
	folders, ok := l.reader.(archive.Folders)
	if !ok || l.err != nil {
		return nil
	}
	// A bomb stays whole, so that it is stopped at the same member every time.
	meter := c.scope.meter
	if count, size := folders.Folders(); count < 2 || meter.check(max(size, size+meter.expanded.Load())) != nil {
		return nil
	}
	return func(yield func(*Content) bool) {
		for part := c.nextPart(); part != nil && yield(part); {
			part = c.nextPart()
		}
	}
}

// nextPart takes the entries up to the next change of folder, or returns nil.
func (c *Content) nextPart() *Content {
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	var entries []archive.Entry
	var folder archive.Folder
	entry, err := c.nextEntry()
	for ; err == nil; entry, err = c.nextEntry() {
		if folder != nil && entry.Folder != nil && entry.Folder != folder {
			l.ahead, err = append(l.ahead, entry), io.EOF
			break
		}
		entries, folder = append(entries, entry), cmp.Or(folder, entry.Folder)
	}
	if len(entries) == 0 && codec.IsEOF(err) {
		return nil
	}
	part := &Content{scope: newScope(c.scope.unpacker, c.scope), depth: c.depth, format: c.format, formats: c.formats}
	part.listing.ahead, part.listing.err, part.listing.decoder.NewKit = entries, err, part.newKit
	return part
}
