package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// The tags of an rpm header that describe its files. All but the directories'
// names have one value for each file.
const (
	rpmModes      = 1030
	rpmFlags      = 1037
	rpmDevices    = 1095
	rpmInodes     = 1096
	rpmDirIndexes = 1116
	rpmBaseNames  = 1117
	rpmDirNames   = 1118
	rpmLongSizes  = 5008
)

var errNoRpmFiles = errors.New("the rpm header with its names and sizes is missing or damaged")

// RpmFiles lists the files of a package. In format 6, and in an older package
// with a file of 4 GiB, the payload gives only their numbers in this list.
type RpmFiles []rpmFile

type rpmFile struct {
	dir, base  string
	mode, size int64 // size is that of its data in the payload
	id         cpioFileID
	linked     bool
}

// describe fills in a header of the payload.
func (files RpmFiles) describe(h *cpioHeader, raw []byte) error {
	number, err := unsigned(string(raw[6:]), 16)
	switch {
	case len(files) == 0:
		return errNoRpmFiles
	case err != nil || number >= int64(len(files)):
		return errHeader
	}
	f := &files[number]
	h.name, h.mode, h.size, h.id, h.linked = f.dir+f.base, f.mode, f.size, f.id, f.linked
	if strings.HasPrefix(h.name, "/") { // as the other payloads spell it
		h.name = "." + h.name
	}
	return nil
}

type rpmHeader struct{ index, values []byte }

// find returns the number of a tag's values, and the bytes from the first of them on.
func (h *rpmHeader) find(tag uint32) (values []byte, count int64, found bool) {
	be := binary.BigEndian
	for record := h.index; len(record) >= rpmIntroLen; record = record[rpmIntroLen:] {
		if be.Uint32(record) == tag {
			offset := min(int64(be.Uint32(record[8:])), int64(len(h.values)))
			return h.values[offset:], int64(be.Uint32(record[12:])), true
		}
	}
	return nil, 0, false
}

// numbers returns the values of a tag, each of width bytes, as far as they are there.
func (h *rpmHeader) numbers(tag uint32, width int) (numbers []int64) {
	values, count, _ := h.find(tag)
	for ; int64(len(numbers)) < count && len(values) >= width; values = values[width:] {
		var n int64
		for _, c := range values[:width] {
			n = n<<8 | int64(c)
		}
		numbers = append(numbers, n&math.MaxInt64)
	}
	return numbers
}

// texts is numbers for up to limit strings.
func (h *rpmHeader) texts(tag uint32, limit int) (texts []string) {
	values, count, _ := h.find(tag)
	for text := range bytes.SplitSeq(values, []byte{0}) {
		if int64(len(texts)) == min(count, int64(limit)) {
			break
		}
		texts = append(texts, string(text))
	}
	return texts
}

// files returns nil if the tags do not agree.
func (h *rpmHeader) files() RpmFiles {
	sizes, modes, flags := h.numbers(rpmLongSizes, 8), h.numbers(rpmModes, 2), h.numbers(rpmFlags, 4)
	devices, inodes, dirOf := h.numbers(rpmDevices, 4), h.numbers(rpmInodes, 4), h.numbers(rpmDirIndexes, 4)
	bases, dirs := h.texts(rpmBaseNames, len(sizes)), h.texts(rpmDirNames, len(sizes))
	if min(len(modes), len(dirOf), len(bases)) < len(sizes) {
		return nil
	}
	const ghost = 1 << 6 // a file that is listed, but is not in the payload
	files, latest := make(RpmFiles, len(sizes)), map[cpioFileID]*rpmFile{}
	for i := range files {
		if dirOf[i] >= int64(len(dirs)) {
			return nil
		}
		f := &files[i]
		f.dir, f.base, f.mode = dirs[dirOf[i]], bases[i], modes[i]
		if isRegular(f.mode) || isSymlink(int(f.mode)) {
			f.size = sizes[i]
		}
		if !isRegular(f.mode) || i >= len(inodes) || inodes[i] == 0 || i < len(flags) && flags[i]&ghost != 0 {
			continue
		}
		f.id.inode = inodes[i]
		if i < len(devices) {
			f.id.major = devices[i]
		}
		// Of the names of one file, only the last has its data.
		if earlier := latest[f.id]; earlier != nil {
			earlier.size, earlier.linked, f.linked = 0, true, true
		}
		latest[f.id] = f
	}
	return files
}
