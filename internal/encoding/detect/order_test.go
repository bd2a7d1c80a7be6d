package detect

import (
	"strings"
	"testing"
)

// These first lines read as well in UTF-16LE from byte 1. The order must stay
// open until a later line decides it, and no character may be lost then.
func TestMistakenOrderIsPutRight(t *testing.T) {
	filler := strings.Repeat("some filler\n", 400)
	late := "a word: Шерлок Холмс и доктор Ватсон\n"
	data, _ := UTF16BE.Encode("The service was started at noon.\naA𐐨\n上Aш\n" + filler + late + filler + late)
	runs, _ := new(Splitter).Split(nil, data, State{}, len(data), EOF)
	var text []byte
	for _, run := range runs {
		text = run.Encoding.AppendUTF8(text, data[run.Offset:][:run.Len])
	}
	if want := filler + late + filler + late; !strings.HasSuffix(string(text), want) {
		t.Errorf("runs %+v do not end in the right text", runs)
	}
}

func TestDigitsAmongLettersKeepTheOrder(t *testing.T) {
	data, _ := UTF16BE.Encode("The service was started at noon.\n \n𐐨1Ш11Шb\n")
	runs, _ := new(Splitter).Split(nil, data, State{}, len(data), EOF)
	if runs[0].Encoding != UTF16BE || runs[len(runs)-1].Encoding != UTF16BE {
		t.Errorf("runs = %+v, want UTF-16BE", runs)
	}
}

// One byte on, a Hangul letter before a quotation mark is a digit and a Bopomofo letter.
func TestSingleHangulLettersKeepTheOrder(t *testing.T) {
	source := "var initials = [\r\n" + strings.Repeat("    'ㄱ', 'ㄲ', 'ㄴ', 'ㄷ', 'ㄸ',\r\n    'ㅏ', 'ㅐ', 'ㅑ', 'ㅒ', 'ㅓ',\r\n", 4) + strings.Repeat("some filler\r\n", 400)
	for _, e := range []Encoding{UTF16LE, UTF16BE} {
		data, _ := e.Encode(source)
		runs, _ := new(Splitter).Split(nil, data, State{}, len(data), EOF)
		for _, run := range runs {
			if run.Encoding != e {
				t.Errorf("%v: runs = %+v", e, runs)
				break
			}
		}
	}
}
