package main

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// findCatalogues returns the paths of the catalogues by locale.
func findCatalogues(folders []string) (map[string][]string, error) {
	found := map[string][]string{}
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			// The ISO catalogues are lists of foreign names.
			if err == nil && filepath.Ext(path) == ".mo" && !strings.HasPrefix(entry.Name(), "iso_") {
				locale := filepath.Base(filepath.Dir(filepath.Dir(path)))
				found[locale] = append(found[locale], path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// readCatalogue returns the messages that are translated into UTF-8, or their
// English originals. A catalogue in big-endian order gives none.
func readCatalogue(path string, originals bool) ([]string, error) {
	data, err := os.ReadFile(path)
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if err != nil || !strings.HasPrefix(string(data), "\xDE\x12\x04\x95") {
		return nil, err
	}
	entry := func(table, i int) string { return string(data[word(table+8*i+4):][:word(table+8*i)]) }
	var messages []string
	for i := range word(8) {
		original, message := entry(word(12), i), entry(word(16), i)
		original = original[strings.IndexByte(original, '\x04')+1:] // drops the context
		if original == "" || original == message || !utf8.ValidString(message) {
			continue
		}
		if originals {
			message = original
		}
		messages = append(messages, message)
	}
	return messages, nil
}

var (
	placeholders = regexp.MustCompile(`%[-+#0-9.$*lhzj]*[a-zA-Z]|\([_~&].\)|<[^>]*>|\$\w+|--[-a-z]+`)
	// Menu accelerators go, and letters that code pages lack become their stand-ins.
	respell = strings.NewReplacer("_", "", "~", "", "&", "", "ی", "ي", "’", "'")
	// Romanian is learnt as most pages store it. ISO-8859-16 has the commas in the same places.
	cedillas = strings.NewReplacer("ș", "ş", "ț", "ţ", "Ș", "Ş", "Ț", "Ţ")
)

// A tally counts the characters of a language in lower case, alone and in pairs.
type tally struct {
	chars map[rune]float64
	pairs map[[2]rune]float64
}

func countText(s source, catalogues map[string][]string) (*tally, error) {
	t := &tally{chars: map[rune]float64{}, pairs: map[[2]rune]float64{}}
	locales, english := strings.Fields(s.locales), s.locales == "en"
	if english {
		locales = []string{"fr"}
	}
	for _, locale := range locales {
		for _, path := range catalogues[locale] {
			messages, err := readCatalogue(path, english)
			if err != nil {
				return nil, err
			}
			text := placeholders.ReplaceAllString(strings.Join(messages, "\n"), " ")
			text = strings.Join(strings.Fields(cedillas.Replace(respell.Replace(text))), " ")
			// A large catalogue repeats its jargon, and so counts for less than its size.
			weight := 1 / math.Sqrt(1+float64(len(text))/20000)
			if s.tonesApart {
				// Converters use the few composed letters that the page has, and keyboards do not.
				t.add(asStored(text, 0), weight/2, false)
				t.add(asStored(text, 1), weight/2, false)
				continue
			}
			t.add(text, weight, s.reversed)
		}
	}
	if len(t.chars) == 0 {
		return nil, errors.New("no catalogue holds the language")
	}
	return t, nil
}

// asStored returns Vietnamese text with a character for each byte that windows-1258
// takes, in the usual code of each letter (choice 0) or in its other one.
func asStored(text string, choice int) string {
	page, _ := charset.Lookup("windows-1258")
	var stored strings.Builder
	for _, r := range page.Normalize(text) {
		if codes := page.Codes(r); len(codes) > 0 {
			for _, b := range []byte(codes[min(choice, len(codes)-1)]) {
				stored.WriteRune(page.DecodeByte(b))
			}
		}
	}
	return stored.String()
}

func (t *tally) add(text string, weight float64, reversed bool) {
	last := ' '
	for _, r := range text {
		r = unicode.ToLower(r)
		pair := [2]rune{last, r}
		if reversed {
			pair = [2]rune{r, last}
		}
		t.chars[r] += weight
		t.pairs[pair] += weight
		last = r
	}
}

func (t *tally) total() float64 {
	sum := 0.0
	for _, n := range t.chars {
		sum += n
	}
	return sum
}
