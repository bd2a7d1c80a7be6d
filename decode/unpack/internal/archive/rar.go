package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/nwaples/rardecode/v2"

	"github.com/u16find/u16find/decode/unpack/internal/codec"
)

// minRarWindow is the least that the library allocates.
const minRarWindow = 256 << 10

var errRarVolume = errors.New("needs another volume")

type rarReader struct {
	lib    *rardecode.ReadCloser
	data   io.Reader // of the current file
	solid  bool
	names  legacyNames
	legacy map[string]string // from a name as the library gives it, to its bytes
	last   Volume
	survey rarSurvey // of last
	ended  bool
}

// newRar reads a RAR archive, with the window that its largest file needs.
func newRar(src *Source) (Reader, error) {
	r := &rarReader{legacy: map[string]string{}, names: legacyNames{choices: src.Pages}}
	shelf, window := new(rarShelf), int64(0)
	for _, r.last = range src.Volumes {
		r.survey = surveyRar(r.last)
		*shelf, window, r.solid = append(*shelf, r.last), max(window, r.survey.window), r.solid || r.survey.isSolid
		for _, name := range r.survey.legacy {
			r.names.add(name)
			r.legacy[strings.ReplaceAll(name, `\`, "/")] = name
		}
		if r.survey.damage != nil {
			break
		}
	}
	limits := src.Decoder.kit().Limits
	if window > 0 {
		if err := limits.Reserve(max(window, minRarWindow)); err != nil {
			return nil, err
		}
	}
	var err error
	r.lib, err = rardecode.OpenReader("volume.rar", rardecode.FileSystem(shelf), rardecode.MaxDictionarySize(max(window, minRarWindow)))
	if err != nil {
		return nil, cmp.Or(r.survey.damage, rarError(err))
	}
	r.data = codec.Metered(rarData{r.lib}, limits)
	return r, nil
}

func (r *rarReader) Next() (Entry, error) {
	for !r.ended {
		// The library would decode the rest of a solid file where no limit sees it.
		if r.solid {
			if _, err := io.Copy(io.Discard, r.data); codec.IsFinal(err) {
				return Entry{}, err
			}
		}
		h, err := r.lib.Next()
		if err != nil {
			return r.end(rarError(err))
		}
		if !h.IsDir && h.Mode()&fs.ModeSymlink == 0 && h.LinkType != rardecode.LinkTypeWindowsJunction {
			return r.entry(h), nil
		}
	}
	return Entry{}, io.EOF
}

func (r *rarReader) end(err error) (Entry, error) {
	r.ended = true
	switch {
	case codec.IsFinal(err):
	case r.survey.damage != nil:
		err = r.survey.damage
	case r.survey.continues:
		err = errRarVolume
	case codec.IsEOF(err):
		return trailer(r.last.At, r.survey.end, r.last.Size)
	}
	return Entry{}, err
}

func (r *rarReader) entry(h *rardecode.FileHeader) Entry {
	name := h.Name
	if raw, ok := r.legacy[name]; ok {
		name = strings.ReplaceAll(r.names.decode(raw), `\`, "/")
	}
	switch {
	case h.Encrypted:
		return refused(name, ErrEncrypted)
	case h.LinkType != rardecode.LinkTypeNone:
		return refused(name, ErrHardLink)
	}
	return stored(name, r.data)
}

type rarData struct{ lib io.Reader }

func (d rarData) Read(p []byte) (int, error) {
	n, err := d.lib.Read(p)
	return n, rarError(err)
}

// rarError puts the library's errors in the words that the other formats use.
func rarError(err error) error {
	switch {
	case err == nil || codec.IsEOF(err) || codec.IsFinal(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, rardecode.ErrShortFile),
		errors.Is(err, rardecode.ErrDecoderOutOfData), errors.Is(err, rardecode.ErrUnexpectedArcEnd):
		return io.ErrUnexpectedEOF
	case errors.Is(err, rardecode.ErrBadFileChecksum):
		return codec.ErrChecksum
	case errors.Is(err, rardecode.ErrUnsupportedDecoder):
		return unsupported("RAR 1.5")
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, rardecode.ErrBadVolumeNumber), errors.Is(err, rardecode.ErrInvalidFileBlock):
		return errRarVolume
	}
	return fmt.Errorf("corrupt data (%w)", err)
}

// rarShelf hands the library one volume after another, whatever it calls them.
type rarShelf []Volume

func (s *rarShelf) Open(string) (fs.File, error) {
	if len(*s) == 0 {
		return nil, fs.ErrNotExist
	}
	volume := (*s)[0]
	*s = (*s)[1:]
	return rarFile{io.NewSectionReader(volume.At, 0, volume.Size)}, nil
}

type rarFile struct{ *io.SectionReader }

func (rarFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (rarFile) Close() error { return nil }
