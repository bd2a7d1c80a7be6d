package model

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// The file is a list of records, each starting with one of these. A model uses
// the last language before it and, if it is multi-byte, the last pairs.
const (
	languageRecord = iota
	latinLanguageRecord
	pairsRecord
	singleByteRecord
	multiByteRecord
)

// Marshal returns the file for models. Those that share tables should be adjacent.
func Marshal(models []Model) []byte {
	var file []byte
	var last Model
	for _, m := range models {
		if l := m.Language; l != last.Language {
			kind := byte(languageRecord)
			if l.Latin {
				kind = latinLanguageRecord
			}
			file = slices.Concat(file, []byte{kind, byte(l.Classes), byte(l.Typical)}, l.Follows)
		}
		kind := byte(singleByteRecord)
		if m.Pairs != nil {
			kind = multiByteRecord
			if last.Pairs == nil || *m.Pairs != *last.Pairs {
				file = slices.Concat(file, []byte{pairsRecord}, m.Pairs[:])
			}
		}
		file = slices.Concat(file, []byte{kind, byte(m.Page), byte(m.Prior)}, m.Class[:], m.Detail[:])
		last = m
	}
	return file
}

// Unmarshal returns the models of a file from Marshal. Their tables point into it.
func Unmarshal(file []byte) []Model {
	take := func(n int) []byte {
		taken := file[:n]
		file = file[n:]
		return taken
	}
	var models []Model
	var language *Language
	var pairs *Pairs
	for len(file) > 0 {
		switch kind := take(1)[0]; kind {
		case languageRecord, latinLanguageRecord:
			head := take(2)
			n := int(head[0])
			language = &Language{Classes: n, Typical: Cost(head[1]), Follows: take(n * n), Latin: kind == latinLanguageRecord}
		case pairsRecord:
			pairs = (*Pairs)(take(len(Pairs{})))
		default:
			head := take(2)
			m := Model{Page: charset.Encoding(head[0]), Prior: Cost(head[1]), Language: language}
			m.Class, m.Detail = (*[256]byte)(take(256)), (*[256]byte)(take(256))
			if kind == multiByteRecord {
				m.Pairs = pairs
			}
			models = append(models, m)
		}
	}
	return models
}
