package archive

import (
	"bytes"
	"io"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const arHeaderLen = 60

// newAr reads an ar archive, which is also what a deb package is, with the
// long names of GNU, BSD or Windows.
func newAr(src *Source) (Reader, error) {
	r := &arReader{stream: newStream(src)}
	r.begin(int64(len("!<arch>\n")), 1)
	return r, nil
}

type arReader struct {
	*stream
	longNames []byte
	err       error // what the next call returns
}

func (r *arReader) Next() (Entry, error) {
	for r.err == nil {
		r.padding = 0 // the last member need not have it
		if err := r.finish(); err != nil {
			return Entry{}, err
		}
		if r.offset()%2 == 1 {
			if _, err := r.in.Discard(1); err != nil {
				return Entry{}, err
			}
		}
		h, err := r.in.Peek(arHeaderLen)
		if len(h) == 0 || err != nil && !codec.IsEOF(err) {
			return Entry{}, err
		}
		size, ok := arSize(h)
		if !ok {
			// With no end mark, what is not a header cannot be told from damage.
			r.err = errHeader
			if len(h) < arHeaderLen {
				r.err = io.ErrUnexpectedEOF
			}
			return r.rest(), nil
		}
		field := strings.TrimRight(string(h[:16]), " ")
		_, _ = r.in.Discard(arHeaderLen) // already buffered
		r.begin(size, 1)
		name, err := r.name(field)
		if err != nil {
			return Entry{}, err
		}
		if name != "" && !strings.HasPrefix(name, "__.SYMDEF") { // BSD's index of symbols
			return stored(name, &r.data), nil
		}
	}
	return Entry{}, r.err
}

func arSize(h []byte) (int64, bool) {
	if len(h) < arHeaderLen || string(h[58:]) != "`\n" {
		return 0, false
	}
	size, err := decimal(strings.TrimSpace(string(h[48:58])))
	return size, err == nil
}

// name resolves the name field of a header. It returns "" for one of the
// archive's own tables.
func (r *arReader) name(field string) (name string, err error) {
	if field == "//" {
		r.longNames, err = r.metadata()
		return "", err
	}
	if digits, ok := strings.CutPrefix(field, "#1/"); ok && digits != "" { // the name starts the data
		length, err := decimal(digits)
		if err != nil || length > min(r.data.left, maxMetadata) {
			return "", errHeader
		}
		text, err := io.ReadAll(io.LimitReader(&r.data, length))
		return cString(text), err
	}
	if digits, ok := strings.CutPrefix(field, "/"); ok {
		offset, err := decimal(digits)
		if err != nil {
			return "", nil //nolint:nilerr // with no number, it is an index of symbols
		}
		if offset >= int64(len(r.longNames)) {
			return "", errHeader
		}
		text := r.longNames[offset:]
		if end := bytes.IndexAny(text, "\n\x00"); end >= 0 {
			text = text[:end]
		}
		field = string(text)
	}
	name = strings.TrimSuffix(field, "/")
	if name == "" {
		return "-", nil
	}
	return name, nil
}
