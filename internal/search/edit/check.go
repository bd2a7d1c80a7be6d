package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/pipeline"
)

var errBinary = errors.New("it is binary")

// Check returns why an input that has been searched to its end with this result must not be
// changed, or nil.
func Check(r *pipeline.Result) error {
	switch {
	case r.Format != nil:
		return fmt.Errorf("it is searched as its %s, which are not stored as text", r.Format.Holds)
	case r.Binary:
		return errBinary
	case r.Mended:
		return errors.New("its line endings are damaged, or are CR alone")
	case r.RunnerUp != charset.Auto:
		return fmt.Errorf("some matches are there only when it is read as %v", r.RunnerUp)
	}
	return nil
}

// checkBytes refuses what a search takes for text, and is not. Under -z or with a forced
// encoding that is anything, which in a walk would be every program and picture.
func (e *Editor) checkBytes(file *io.SectionReader) error {
	spec := e.pattern.Spec()
	size := int64(len("%PDF-"))
	takesAnything := spec.NullData || spec.Forced != charset.Auto
	if takesAnything {
		size = bufferSize
	}
	buffer := make([]byte, min(size, file.Size()))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), buffer); err != nil {
		return err
	}
	// It may have no NUL, but its parts are found by their offsets.
	if bytes.HasPrefix(buffer, []byte("%PDF-")) {
		return errors.New("it is a PDF")
	}
	if !takesAnything {
		return nil
	}
	form := spec.Forced.Form()
	if marked := charset.ByBOM(buffer); marked != charset.Auto && (spec.Forced == charset.Auto || spec.Forced.IsCodePage()) {
		form = marked.Form()
	}
	if spec.NullData && form.Size() == 1 && startsWide(buffer) {
		return errors.New("it is wide text, which -z cuts into letters; name the encoding with --encoding")
	}
	var hasNUL, hasControl bool
	for offset := int64(0); offset < file.Size(); offset += size {
		n, err := file.ReadAt(buffer, offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		units := buffer[:form.Whole(n)]
		hasNUL = hasNUL || form.Index(units, 0) >= 0
		// Where NUL ends a line, the controls before BEL tell. Text has no use for them.
		for control := uint16(1); control < '\a' && spec.NullData && !hasControl; control++ {
			hasControl = form.Index(units, control) >= 0
		}
		if hasNUL && (hasControl || !spec.NullData) {
			return errBinary
		}
	}
	return nil
}

func startsWide(head []byte) bool {
	runs, _ := (&detect.Splitter{PreferBinary: true}).Split(nil, head, detect.State{}, 1, detect.EOF)
	return len(runs) > 0 && runs[0].Encoding.UnitSize() > 1
}
