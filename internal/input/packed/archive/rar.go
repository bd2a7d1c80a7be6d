package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/nwaples/rardecode/v2"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

// minRarWindow is the least that the library allocates.
const minRarWindow = 256 << 10

var errRarVolume = errors.New("needs another volume")

// rarFiles steps through the files of all volumes.
type rarFiles struct {
	headers *rarHeaders
	later   []Volume
}

// nextBlock returns nil after the last, when end says why.
func (f *rarFiles) nextBlock() *rarBlock {
	block := f.headers.next()
	for block == nil && codec.IsEOF(f.headers.err) && len(f.later) > 0 {
		f.headers, f.later = newRarHeaders(f.later[0]), f.later[1:]
		block = f.headers.next()
	}
	return block
}

func (f *rarFiles) end() error {
	if codec.IsEOF(f.headers.err) && f.headers.continues {
		return errRarVolume
	}
	return f.headers.err
}

// rarFeed is the archive that the library is shown: the main header, and then
// the blocks of the files that it is to decode.
type rarFeed struct {
	parts []io.Reader
	end   error
}

func (f *rarFeed) Read(p []byte) (int, error) {
	for ; len(f.parts) > 0; f.parts = f.parts[1:] {
		n, err := f.parts[0].Read(p)
		if n > 0 {
			return n, nil // any error comes again
		}
		if !codec.IsEOF(err) {
			return 0, err
		}
	}
	return 0, f.end
}

type rarReader struct {
	rarFiles
	src     *Source
	filesAt int64
	solid   bool
	names   legacyNames
	ended   bool

	limits codec.Limits
	window int64
	feed   *rarFeed
	lib    *rardecode.Reader
}

// newRar reads a RAR archive. Unless that is solid, each file gets a decoder of
// its own: the library would keep the largest window, and clear it for every file.
func newRar(src *Source) (Reader, error) {
	first := newRarHeaders(src.Volumes[0]).skipToFiles()
	return &rarReader{
		rarFiles: rarFiles{first, src.Volumes[1:]}, src: src, filesAt: first.filesAt, solid: first.isSolid,
		names: legacyNames{choices: src.Pages}, limits: src.Decoder.kit().Limits,
	}, nil
}

func (r *rarReader) Next() (Entry, error) {
	for block := r.nextBlock(); block != nil; block = r.nextBlock() {
		h, err := r.open(block)
		if err != nil {
			return Entry{}, err
		}
		// The library's mode shows only the symbolic links that were packed on Unix.
		symbolic := h.LinkType >= rardecode.LinkTypeUnixSymlink && h.LinkType <= rardecode.LinkTypeWindowsJunction
		if !h.IsDir && !symbolic && h.Mode()&fs.ModeSymlink == 0 {
			return r.entry(h, block), nil
		}
	}
	if err := r.end(); !codec.IsEOF(err) || r.ended {
		return Entry{}, err
	}
	r.ended = true
	return Unnamed(r.headers.volume.At, r.headers.pos, r.headers.volume.Size)
}

func (r *rarReader) data() io.Reader { return codec.Metered(rarData{r.lib}, r.limits) }

// open moves the library to the file that starts with block.
func (r *rarReader) open(block *rarBlock) (*rardecode.FileHeader, error) {
	if block.splitBefore {
		return nil, errRarVolume
	}
	if r.lib == nil || !r.solid {
		if err := r.restart(); err != nil {
			return nil, err
		}
	} else if _, err := io.Copy(io.Discard, r.data()); codec.IsFinal(err) {
		// The library would decode the rest of the last file where no limit sees it.
		return nil, err
	}
	if window := block.dictionary; window > 0 {
		if !r.solid && block.size >= 0 {
			window = min(window, block.size)
		}
		r.window = max(r.window, window, minRarWindow)
	}
	if err := r.limits.Reserve(r.window); err != nil {
		return nil, err
	}
	for ; block != nil; block = r.nextBlock() {
		r.feed.parts = append(r.feed.parts, block.bytes)
		if !block.splitAfter {
			break
		}
	}
	if block == nil {
		r.feed.end = r.end()
	}
	h, err := r.lib.Next()
	return h, codec.Unexpected(rarError(err))
}

func (r *rarReader) restart() (err error) {
	r.window = 0
	r.feed = &rarFeed{parts: []io.Reader{io.NewSectionReader(r.src.Volumes[0].At, 0, r.filesAt)}, end: io.EOF}
	r.lib, err = rardecode.NewReader(r.feed, rardecode.MaxDictionarySize(math.MaxInt64))
	return rarError(err)
}

func (r *rarReader) entry(h *rardecode.FileHeader, block *rarBlock) Entry {
	name := h.Name
	if block.legacyName != "" {
		if len(r.names.sample) == 0 {
			r.sampleNames()
		}
		name = strings.ReplaceAll(r.names.decode(block.legacyName), `\`, "/")
	}
	switch {
	case h.Encrypted:
		return refused(name, ErrEncrypted)
	case h.LinkType != rardecode.LinkTypeNone:
		return refused(name, ErrHardLink)
	}
	return stored(name, r.data())
}

func (r *rarReader) sampleNames() {
	files := rarFiles{newRarHeaders(r.src.Volumes[0]), r.src.Volumes[1:]}
	for block := files.nextBlock(); block != nil && r.names.add(block.legacyName); {
		block = files.nextBlock()
	}
}

type rarData struct{ lib io.Reader }

func (d rarData) Read(p []byte) (int, error) {
	n, err := d.lib.Read(p)
	return n, rarError(err)
}

// rarError puts the library's errors in the words that the other formats use.
func rarError(err error) error {
	switch {
	case err == nil || codec.IsEOF(err) || codec.IsFinal(err) || errors.Is(err, errRarVolume):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, rardecode.ErrShortFile),
		errors.Is(err, rardecode.ErrDecoderOutOfData), errors.Is(err, rardecode.ErrUnexpectedArcEnd):
		return io.ErrUnexpectedEOF
	case errors.Is(err, rardecode.ErrBadFileChecksum):
		return codec.ErrChecksum
	case errors.Is(err, rardecode.ErrUnsupportedDecoder):
		return unsupported("RAR 1.5")
	case errors.Is(err, rardecode.ErrBadVolumeNumber):
		return errRarVolume
	}
	return fmt.Errorf("corrupt data (%w)", err)
}
