package main

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

const western, central = "de fr es pt it sv da fi nl ca", "pl cs sk hu ro hr sl"

// A group is a row of the report.
type group struct {
	name     string
	rows     [][2]string // of locales, and the pages that they are stored in
	capitals bool
}

var groups = []group{
	{name: "Western Latin", rows: [][2]string{{western, "1252 iso-8859-15"}}},
	{name: "other Latin", rows: [][2]string{{central, "1250 iso-8859-2"}, {"tr", "1254"}, {"lt lv et", "1257"}}},
	{name: "437, 850, 852, Mac", rows: [][2]string{{western, "850 macintosh"}, {"de sv", "437"}, {central, "852"}}},
	{name: "Cyrillic", rows: cyrillic},
	{name: "other alphabets", rows: [][2]string{
		{"el", "1253 iso-8859-7"}, {"he", "1255 iso-8859-8"}, {"ar", "1256 iso-8859-6"}, {"fa", "1256"}, {"th", "874"},
	}},
	{name: "East Asian", rows: [][2]string{{"ja", "shift_jis euc-jp"}, {"zh_CN", "gbk"}, {"zh_TW", "big5"}, {"ko", "euc-kr"}}},
	{name: "Latin capitals", rows: [][2]string{{"de fr es pt", "1252 850"}, {"pl cs", "1250 852"}}, capitals: true},
	{name: "Cyrillic capitals", rows: cyrillic, capitals: true},
	{name: "Greek capitals", rows: [][2]string{{"el", "1253 iso-8859-7"}}, capitals: true},
	{name: "720, 737, 775, 857, 862", rows: [][2]string{{"ar", "720"}, {"el", "737"}, {"lt lv et", "775"}, {"tr", "857"}, {"he", "862"}}},
	{name: "860, 863, 865", rows: [][2]string{{"pt", "860"}, {"fr", "863"}, {"da nb", "865"}}},
	{name: "ISO-8859-4, -13, -16", rows: [][2]string{{"lt lv et", "iso-8859-4 iso-8859-13"}, {"ro", "iso-8859-16"}}},
	{name: "855, Mac Cyrillic", rows: [][2]string{{"ru uk", "x-mac-cyrillic"}, {"sr", "855"}}},
	{name: "Vietnamese", rows: [][2]string{{"vi", "1258"}}},
}

var cyrillic = [][2]string{{"ru", "1251 866 koi8-r iso-8859-5"}, {"uk", "1251 koi8-u"}, {"bg sr", "1251 iso-8859-5"}}

type sample struct {
	source string
	page   charset.Encoding
	stored []byte
}

func (s sample) readBy(page charset.Encoding) bool {
	return page == s.page || bytes.Equal(page.AppendUTF8(nil, s.stored), s.page.AppendUTF8(nil, s.stored))
}

// samples holds one group's text in each shape that is measured.
type samples struct {
	files, phrases       []sample
	logPhrases, logWords []sample // lines of a log with a phrase or a word put in
}

func loadSamples(folder string, g group, log []string) (samples, error) {
	var all samples
	random := rand.New(rand.NewPCG(1, 1))
	for _, row := range g.rows {
		for locale := range strings.FieldsSeq(row[0]) {
			texts, err := readFiles(filepath.Join(folder, locale))
			if err != nil {
				return all, err
			}
			for _, text := range texts {
				if g.capitals {
					text = dropGreekAccents.Replace(strings.ToUpper(text))
				}
				all.files = appendStored(all.files, locale, text, row[1])
				for _, phrase := range pickPhrases(text, random) {
					words := slices.DeleteFunc(word.FindAllString(phrase, -1), func(w string) bool { return !isForeign(w) })
					all.phrases = appendStored(all.phrases, locale, phrase, row[1])
					all.logPhrases = appendStored(all.logPhrases, locale, inLog(log, phrase, random), row[1])
					all.logWords = appendStored(all.logWords, locale, inLog(log, words[random.IntN(len(words))], random), row[1])
				}
			}
		}
	}
	return all, nil
}

// readFiles returns the text of each file in folder, which need not exist.
func readFiles(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	var texts []string
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		texts = append(texts, string(text))
	}
	return texts, nil
}

// loadLog returns the ASCII lines of the files in folder, with a stand-in if there are none.
func loadLog(folder string) ([]string, error) {
	texts, err := readFiles(folder)
	lines := slices.DeleteFunc(strings.Split(strings.Join(texts, "\n"), "\n"), func(line string) bool {
		return line == "" || strings.ContainsFunc(line, func(r rune) bool { return r >= utf8.RuneSelf })
	})
	if len(lines) == 0 {
		lines = []string{"2024-03-01 09:41:07 WARN request failed for user with status 403"}
	}
	return lines, err
}

// inLog returns a line of the log with text between two of its fields.
func inLog(log []string, text string, random *rand.Rand) string {
	fields := strings.Fields(log[random.IntN(len(log))])
	return strings.Join(slices.Insert(fields, random.IntN(len(fields)+1), text), " ")
}

var (
	standIns         = strings.NewReplacer("ș", "ş", "ț", "ţ", "Ș", "Ş", "Ț", "Ţ", "ی", "ي")
	dropGreekAccents = strings.NewReplacer("Ά", "Α", "Έ", "Ε", "Ή", "Η", "Ί", "Ι", "Ό", "Ο", "Ύ", "Υ", "Ώ", "Ω")
)

// appendStored adds text in each of the pages, with a stand-in or "?" for what a page lacks.
// What is then valid UTF-8 needs no detection, and is left out.
func appendStored(samples []sample, source, text, pages string) []sample {
	for label := range strings.FieldsSeq(pages) {
		s := sample{source: source}
		s.page, _ = charset.Lookup(label)
		for _, r := range text {
			code, ok := s.page.Encode(string(r))
			if !ok {
				code, ok = s.page.Encode(standIns.Replace(string(r)))
			}
			if !ok {
				code = []byte{'?'}
			}
			s.stored = append(s.stored, code...)
		}
		if !utf8.Valid(s.stored) {
			samples = append(samples, s)
		}
	}
	return samples
}

const phrasesPerFile, wordsPerPhrase = 8, 5

var (
	markup = regexp.MustCompile(`<[^>]*>|\\f[A-Z]`)
	// Where words are not spaced, two Han or kana or four Thai letters count as one.
	word = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Thai}{1,4}|[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+`)
)

func isForeign(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) })
}

// pickPhrases returns some runs of five words that hold a letter beyond ASCII.
func pickPhrases(text string, random *rand.Rand) []string {
	var all []string
	for line := range strings.Lines(markup.ReplaceAllString(text, "")) {
		for words := range slices.Chunk(word.FindAllStringIndex(line, -1), wordsPerPhrase) {
			if run := line[words[0][0]:words[len(words)-1][1]]; len(words) == wordsPerPhrase && isForeign(run) {
				all = append(all, run)
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), phrasesPerFile)]
}
