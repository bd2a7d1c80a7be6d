// Package unpack opens compressed data and archives, recognised by content.
//
// It decodes zstd, gzip, zlib, xz, bzip2, lz4, lzip, lzma, compress and Brotli,
// and lists tar, zip, 7z, CAB, RAR, ar, cpio, rpm and compound files such as MSI,
// stacked and nested in any order, from files and from pipes. Nothing is
// extracted: a member is a stream, which is opened like any other input.
//
// [Walk] is the simple way in. [Unpacker.Open] leaves it to the caller which
// members are opened, and on which goroutines.
//
// Nothing is dropped in silence. Damaged input yields the data before the
// damage and then an error. Bytes after the last compressed stream follow its
// data as they are, and bytes before or after an archive form a member with no
// name; only zero padding is left out.
//
// Hostile input is bounded by [Options]. An error at a limit wraps the sentinel
// that is named after the field, such as [ErrMaxDepth].
package unpack

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// The values that a zero in Options stands for.
const (
	DefaultMaxDepth        = 4
	DefaultMaxWindow int64 = 2 << 30
	DefaultMaxSpool  int64 = 16 << 30
	DefaultMaxRatio  int64 = 100_000
)

// Options bound what an Unpacker will do. Zero selects a field's default.
type Options struct {
	// MaxDepth is how deep archives may nest, the outermost counting as one.
	// It is also how many layers of compression one input or member may have.
	MaxDepth int
	// MaxWindow is the budget, in bytes, for the windows of all decoders.
	// An input whose nested windows exceed it is refused; the others take
	// turns. If no holder of a window is decoding, a waiter goes ahead
	// regardless, since the holders may be waiting for it.
	MaxWindow int64
	// MaxSpool is the size, in bytes, of the largest input that is copied aside
	// because it needs random access, as a zip does, and came from a pipe or from
	// inside another format.
	MaxSpool int64
	// MaxRatio is how many times its own size an input may expand to, all
	// layers and members together, once it has expanded to 1 GiB.
	MaxRatio int64
	// ZstdDicts holds zstd dictionaries, trained or raw. They must not change.
	ZstdDicts [][]byte
	// NameEncodings, if any, are the code pages to choose among for names that
	// an archive does not mark as Unicode.
	NameEncodings []decode.Encoding
	// NoArchives leaves an archive as data to be read. Only compression is peeled off.
	NoArchives bool
	// Threads is the most goroutines that may decode one stream. The default
	// is GOMAXPROCS.
	Threads int
}

// An Unpacker opens inputs under one set of limits. It is safe for
// concurrent use, and a process should have just one.
type Unpacker struct {
	opts    Options
	budget  budget
	kits    sync.Pool
	sharing atomic.Pointer[scope] // the one that may use several threads
}

// New returns an Unpacker. It fails on a negative limit or a bad dictionary.
func New(opts Options) (*Unpacker, error) {
	if min(int64(opts.MaxDepth), opts.MaxWindow, opts.MaxSpool, opts.MaxRatio, int64(opts.Threads)) < 0 {
		return nil, errors.New("unpack: negative limit")
	}
	for _, dict := range opts.ZstdDicts {
		if err := codec.CheckZstdDict(dict); err != nil {
			return nil, fmt.Errorf("zstd dictionary: %w", err)
		}
	}
	opts.MaxDepth = cmp.Or(opts.MaxDepth, DefaultMaxDepth)
	opts.MaxWindow = cmp.Or(opts.MaxWindow, DefaultMaxWindow)
	opts.MaxSpool = cmp.Or(opts.MaxSpool, DefaultMaxSpool)
	opts.MaxRatio = cmp.Or(opts.MaxRatio, DefaultMaxRatio)
	opts.Threads = cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))
	return &Unpacker{opts: opts, budget: budget{limit: opts.MaxWindow}}, nil
}

// A Source is an input. The caller closes it, after closing its Content.
type Source struct {
	// Reader yields the input from its first byte. It may be a live pipe.
	Reader io.Reader
	// At and Size are set for a regular file. They spare an archive its spool,
	// and say that Reader never stalls, so that it can be read ahead.
	At   io.ReaderAt
	Size int64
	// Name is the input's file name, if it has one. Brotli is known by it alone.
	Name string
	// Volumes says that Name is the path of the file behind At. If that is a
	// volume of a split archive, the others are then opened beside it.
	Volumes bool
}

// Open peels every layer of compression from src. Data in no known format
// comes back whole and as it is. Damage that leaves nothing to read may be
// reported here rather than by the Content.
//
// On a pipe, Open waits only for the bytes that decide the format. If the
// pipe stalls on bytes that could be either text or the start of a format,
// such as a few letters with no line ending, it soon takes them for text.
func (u *Unpacker) Open(src Source) (*Content, error) {
	if src.Reader == nil {
		return nil, errors.New("unpack: nil Reader")
	}
	c := &Content{scope: newScope(u, nil), name: src.Name, live: src.At == nil}
	in := &sourceReader{r: src.Reader, scope: c.scope}
	if src.At != nil {
		c.at, c.size = &sourceAt{src.At, c.scope}, src.Size
		c.scope.meter.size = src.Size
	}
	if src.At != nil && src.Volumes && !u.opts.NoArchives && c.gather(src) {
		return c, nil
	}
	return c.open(func() (io.Reader, error) { return in, nil })
}
