package codepage

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// The text in this file is model-written.

func storedIn(t *testing.T, label, text string) []byte {
	t.Helper()
	page, err := charset.Lookup(label)
	stored, ok := page.Encode(text)
	if err != nil || !ok {
		t.Fatalf("%s cannot hold %q (%v)", label, text, err)
	}
	return stored
}

func TestConsolePagesAndVietnameseAreDetected(t *testing.T) {
	for label, text := range map[string]string{
		"720":  "تعذر العثور على الملف المطلوب",
		"737":  "Το αρχείο δεν βρέθηκε στον φάκελο",
		"775":  "Nepavyko įrašyti šių duomenų į rinkmeną",
		"857":  "Şifre değiştirme isteği alındı",
		"862":  "הקובץ לא נמצא בתיקייה הזאת",
		"1258": "Không tìm thấy tệp được yêu cầu",
	} {
		line := storedIn(t, label, "09:41:07 WARN "+text+"\r\n")
		blank := NewContext(nil)
		for _, page := range []charset.Encoding{blank.Readings(nil, line)[0], blank.After(line).Best()} {
			if got := string(page.AppendUTF8(nil, line)); !strings.Contains(got, text) {
				t.Errorf("%s is read as %v: %q", label, page, got)
			}
		}
	}
}

func TestTablesInOneCaseHaveOneReading(t *testing.T) {
	for _, c := range []struct{ pages, cells string }{
		{"1251 866", "ДЕК ОПЛАТА"},
		{"1251 koi8-r 866", "ОШИБКА"},
		{"1251 koi8-r 866", "ДЕК,ИВАНОВ,ПЕТРОВ,СИДОРОВ"},
		{"1251 koi8-r 866", "дек,иванов,петров,сидоров"},
		{"1251 koi8-r 866", "ДЕК,ООО РОМАШКА,ИП ИВАНОВ,НДС РУБ"},
		{"1253 iso-8859-7 737", "ΔΕΚ,ΠΛΗΡΩΜΗ"},
		{"1253 iso-8859-7", "ΠΑΠΑΔΟΠΟΥΛΟΣ,ΑΓΟΡΑ"},
		{"1253 iso-8859-7 737", "δεκ,πληρωμή,λογαριασμός"},
	} {
		cells := strings.Split(c.cells, ",")
		var table strings.Builder
		for row := range 20 {
			fmt.Fprintf(&table, "%02d %s %d.00\n", row, cells[row%len(cells)], row*37)
		}
		for label := range strings.FieldsSeq(c.pages) {
			stored := storedIn(t, label, table.String())
			first, _, _ := bytes.Cut(stored, []byte{'\n'})
			for _, page := range NewContext(nil).After(stored).Readings(nil, first) {
				if got := string(page.AppendUTF8(nil, first)); !strings.Contains(got, cells[0]) {
					t.Errorf("%s in %s is also read as %v: %q", c.cells, label, page, got)
				}
			}
		}
	}
}

func TestEveryModelHasALane(t *testing.T) {
	if n := len(models()); n > lanes*laneWords {
		t.Errorf("there are %d models", n)
	}
}
