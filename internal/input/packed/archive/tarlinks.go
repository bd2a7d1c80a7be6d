package archive

import (
	"io"
	"path"
)

// tarLinks finds the targets of hard links in an archive that is a file. It
// reads the headers a second time, so an archive with no links costs nothing.
type tarLinks struct {
	src     *Source
	scanner *tarReader
	starts  map[string]int64 // where the headers of each name's data begin
}

// open returns the data of the latest member called target before offset.
func (l *tarLinks) open(d *Decoder, target string, offset int64) (io.Reader, error) {
	if l.scanner == nil {
		l.scanner, l.starts = l.readerAt(0), map[string]int64{}
	}
	for s := l.scanner; s.start < offset; {
		entry, err := s.Next()
		if err != nil {
			return nil, err
		}
		start, found := s.start, true
		if s.target != "" {
			start, found = l.starts[s.target]
		}
		if found {
			l.starts[path.Clean(entry.Name)] = start
		}
	}
	start, found := l.starts[target]
	if !found {
		return nil, ErrHardLink
	}
	entry, err := l.readerAt(start).Next()
	if err != nil {
		return nil, err
	}
	return entry.Open(d)
}

func (l *tarLinks) readerAt(offset int64) *tarReader {
	return &tarReader{stream: streamAt(l.src, offset), links: l, start: -1}
}
