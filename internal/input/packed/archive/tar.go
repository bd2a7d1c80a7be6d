package archive

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

const tarBlock = 512

// newTar reads a tar archive in the v7, ustar, GNU or pax format. It goes on
// into any archive that was joined to the first.
func newTar(src *Source) (Reader, error) {
	return &tarReader{stream: newStream(src), links: &tarLinks{src: src}, needsEnd: !src.Compressed}, nil
}

type tarReader struct {
	*stream
	links    *tarLinks
	header   [tarBlock]byte
	start    int64  // of the first header that describes the current member
	target   string // of the current member, if it is a hard link
	ended    bool   // an end mark came after the last member
	needsEnd bool   // nothing but that mark would show a cut between members
	err      error  // what the next call returns
}

// tarMeta is what extension headers say about the member that follows them.
type tarMeta struct {
	present bool
	name    string
	target  string // of a link
	size    int64  // negative if not given
	sparse  sparseMap
}

func (t *tarReader) Next() (Entry, error) {
	meta := tarMeta{size: -1}
	for t.err == nil {
		switch found, err := t.nextHeader(); {
		case codec.IsEOF(err) && meta.present:
			return Entry{}, io.ErrUnexpectedEOF
		case err != nil:
			return Entry{}, err
		case !found:
			t.err = io.EOF
			if !t.ended {
				t.err = errHeader
			}
			return t.rest(), nil
		}
		if !meta.present {
			t.start, t.target = t.offset()-tarBlock, ""
		}
		if entry, ok, err := t.member(&meta); ok || err != nil {
			return entry, err
		}
	}
	return Entry{}, t.err
}

// nextHeader moves past the current member and any blocks of zeros. It
// consumes the next block only if that is a header.
func (t *tarReader) nextHeader() (found bool, err error) {
	if err := t.finish(); err != nil {
		return false, err
	}
	for {
		block, err := t.in.Peek(tarBlock)
		zero := len(bytes.TrimLeft(block, "\x00")) == 0
		switch {
		case len(block) == 0 && t.needsEnd && !t.ended:
			return false, codec.Unexpected(err)
		case err != nil && zero:
			return false, err
		case err != nil && !t.ended:
			return false, codec.Unexpected(err)
		case err != nil || !zero && !magic.IsTarHeader(block):
			return false, nil
		}
		copy(t.header[:], block)
		_, _ = t.in.Discard(tarBlock) // already buffered
		t.ended = zero
		if !zero {
			return true, nil
		}
	}
}

// member interprets the current header, and reports whether it is a file's.
func (t *tarReader) member(meta *tarMeta) (entry Entry, ok bool, err error) {
	size, err := tarNumber(t.header[124:136])
	if err != nil {
		return Entry{}, false, err
	}
	kind := t.header[156]
	if strings.IndexByte("LKxXgA", kind) >= 0 {
		t.begin(size, tarBlock)
		return Entry{}, false, t.extension(kind, meta)
	}
	own := *meta
	*meta = tarMeta{size: -1}
	if own.size >= 0 {
		size = own.size
	}
	if own.name == "" {
		own.name = t.name()
	}
	// Some writers give a link its target's size, and pax lets it have data too.
	if kind == '1' && (size == 0 || t.headerFollows()) {
		return t.link(own.name, cmp.Or(own.target, cString(t.header[157:257]))), true, nil
	}
	if kind >= '2' && kind <= '6' { // symbolic links, devices, directories and FIFOs have no data
		return Entry{}, false, nil
	}
	if kind == 'S' {
		if err := own.sparse.readGNU(t.header[:], t.in); err != nil {
			return Entry{}, false, err
		}
	}
	t.begin(size, tarBlock)
	// GNU's directory listings and volume labels are not files, and v7 marks
	// a directory by its name. Unknown kinds are files, as POSIX asks.
	if kind == 'D' || kind == 'V' {
		return Entry{}, false, nil
	}
	if strings.HasSuffix(own.name, "/") && (size == 0 || t.headerFollows()) {
		t.begin(0, tarBlock) // the size is the directory's on disk
		return Entry{}, false, nil
	}
	if own.sparse.present {
		return own.sparse.entry(own.name, &t.data), true, nil
	}
	return stored(own.name, &t.data), true, nil
}

// headerFollows reports whether the next block is a header or an end mark.
func (t *tarReader) headerFollows() bool {
	block, err := t.in.Peek(tarBlock)
	return err != nil || magic.IsTarHeader(block) || len(bytes.TrimLeft(block, "\x00")) == 0
}

func (t *tarReader) name() string {
	name, prefix := cString(t.header[:100]), t.header[345:500]
	if string(t.header[257:263]) != "ustar\x00" || prefix[0] == 0 {
		return name
	}
	if string(t.header[508:]) == "tar\x00" { // star keeps times at the end of the prefix
		prefix = prefix[:131]
	}
	return cString(prefix) + "/" + name
}

func (t *tarReader) extension(kind byte, meta *tarMeta) error {
	if kind == 'g' || kind == 'A' { // settings that name no file; a Solaris access list
		return nil
	}
	body, err := t.metadata()
	if err != nil {
		return err
	}
	meta.present = true
	switch kind {
	case 'L':
		meta.name = cString(body)
	case 'K':
		meta.target = cString(body)
	default:
		return meta.parsePax(string(body))
	}
	return nil
}

// link makes the entry for a hard link.
func (t *tarReader) link(name, target string) Entry {
	t.target = path.Clean(target)
	target, start := t.target, t.start
	return hardLink(name, t.links.src, func(d *Decoder) (io.Reader, error) { return t.links.open(d, target, start) })
}

// parsePax reads records of the form "LENGTH KEY=VALUE\n".
func (m *tarMeta) parsePax(records string) error {
	var sparseName string
	for records != "" && records[0] != 0 {
		digits, _, _ := strings.Cut(records, " ")
		length, err := strconv.Atoi(digits)
		if err != nil || length < len(digits)+2 || length > len(records) {
			return errHeader
		}
		key, value, _ := strings.Cut(records[len(digits)+1:length-1], "=")
		records = records[length:]
		switch {
		case value == "":
		case key == "path":
			m.name = value
		case key == "linkpath":
			m.target = value
		case key == "size":
			m.size, err = decimal(value)
		case key == "GNU.sparse.name":
			sparseName = value
		case strings.HasPrefix(key, "GNU.sparse."):
			err = m.sparse.setPax(strings.TrimPrefix(key, "GNU.sparse."), value)
		}
		if err != nil {
			return err
		}
	}
	if sparseName != "" {
		m.name = sparseName
	}
	return nil
}

func cString(b []byte) string {
	text, _, _ := bytes.Cut(b, []byte{0})
	return string(text)
}

func decimal(text string) (int64, error) { return unsigned(text, 10) }

func unsigned(text string, base int) (int64, error) {
	n, err := strconv.ParseUint(text, base, 63)
	if err != nil {
		return 0, errHeader
	}
	return int64(n), nil
}

// tarNumber reads a size or an offset, in octal or in GNU's base 256.
func tarNumber(field []byte) (n int64, err error) {
	if field[0] != 0x80 {
		return unsigned("0"+cString(bytes.Trim(field, " \x00")), 8)
	}
	for _, c := range field[1:] {
		if n>>55 != 0 {
			return 0, errHeader
		}
		n = n<<8 | int64(c)
	}
	return n, nil
}
