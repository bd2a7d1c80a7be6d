package codepage

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// These lines are model-written.
var samples = []struct{ line, pages string }{
	{"Не удалось сохранить настройки принтера", "1251 866 koi8-r iso-8859-5"},
	{"ДОСТУП К ПАПКЕ ЗАПРЕЩЕН", "1251 866 koi8-r"},
	{"Її рахунок ще не сплачено", "1251 koi8-u"},
	{"Nie można otworzyć pliku źródłowego, błąd składni", "1250 852 iso-8859-2"},
	{"Žádost uživatele byla úspěšně vyřízena", "1250 852 iso-8859-2"},
	{"La tâche a été annulée après trois échecs", "1252 850 macintosh"},
	{"Schlüssel für die Tür zurückgeben", "1252 437 macintosh"},
	{"Le cœur de l'offre coûte 20 €", "1252 iso-8859-15"},
	{"Şifre değiştirme isteği alındı", "1254"},
	{"Nepavyko įrašyti šių duomenų į rinkmeną", "1257"},
	{"Το αρχείο δεν βρέθηκε στον φάκελο", "1253 iso-8859-7"},
	{"הקובץ לא נמצא בתיקייה הזאת", "1255 iso-8859-8"},
	{"تعذر العثور على الملف المطلوب", "1256 iso-8859-6"},
	{"ไม่พบแฟ้มที่ต้องการในระบบ", "874"},
	{"請求書の印刷が完了しました", "shift_jis euc-jp"},
	{"订单已经发货，请注意查收", "gbk"},
	{"訂單已經出貨，請注意查收", "big5"},
	{"주문하신 상품이 발송되었습니다", "euc-kr"},
}

func lookup(t testing.TB, label string) charset.Encoding {
	t.Helper()
	page, err := charset.Lookup(label)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func store(t testing.TB, label, text string) []byte {
	t.Helper()
	stored, ok := lookup(t, label).Encode(text)
	if !ok {
		t.Fatalf("%s cannot hold %q", label, text)
	}
	return stored
}

func TestOneLineIsEnough(t *testing.T) {
	for _, s := range samples {
		for label := range strings.FieldsSeq(s.pages) {
			line := store(t, label, "09:41:07 WARN "+s.line+"\r\n")
			blank := NewContext(nil)
			for _, page := range []charset.Encoding{blank.Readings(nil, line)[0], blank.After(line).Best()} {
				if got := string(page.AppendUTF8(nil, line)); !strings.Contains(got, s.line) {
					t.Errorf("%s is read as %v: %q", label, page, got)
				}
			}
		}
	}
}

func TestLittleEvidenceLeavesMoreReadings(t *testing.T) {
	for line, want := range map[string]bool{"é": true, "5 µs": true, "Íîâûé": false} {
		got := NewContext(nil).Readings(nil, store(t, "1252", line))
		if slices.Contains(got, charset.Windows1252) != want {
			t.Errorf("%s has the readings %v", line, got)
		}
	}
}

func TestEveryChoiceHasAModel(t *testing.T) {
	for _, page := range charset.CodePages() {
		if page >= maxEncodings {
			t.Fatalf("%v is beyond maxEncodings", page)
		}
		if page.ExtendsASCII() && !page.Modal() {
			if got := NewContext([]charset.Encoding{page}).Readings(nil, []byte("\xE0\xE1\xE2")); got[0] != page {
				t.Errorf("with only %v to choose, got %v", page, got)
			}
		}
	}
}

func TestContext(t *testing.T) {
	russian := NewContext(nil).After(store(t, "1251", samples[0].line+"\n"+samples[1].line))
	want := []charset.Encoding{lookup(t, "1251")}
	if got, ok := russian.Expected(nil, store(t, "1251", "mode й")); !ok || !slices.Equal(got, want) {
		t.Errorf("a doubtful line in a Russian text has the readings %v, %v", got, ok)
	}
	for _, label := range []string{"866", "koi8-r"} {
		line := store(t, label, "Системе не удается найти указанный путь")
		if _, ok := russian.Expected(nil, line); ok {
			t.Errorf("%s passes for windows-1251", label)
		}
		// KOI8-R gives letters in windows-1251 too, so it takes more than a line to change to it.
		want := lookup(t, map[string]string{"866": "866", "koi8-r": "1251"}[label])
		if got := russian.Readings(nil, line); got[0] != want {
			t.Errorf("%s after windows-1251 has the readings %v", label, got)
		}
		if got := russian.Near(line).Readings(nil, line); got[0] != lookup(t, label) {
			t.Errorf("more %s after windows-1251 has the readings %v", label, got)
		}
	}
	if NewContext(nil).After([]byte(strings.Repeat("user Ren\xE9 logged in\n", 200))).Decisive() {
		t.Error("one name, repeated, is decisive")
	}
}

func TestDeclarationIsEvidence(t *testing.T) {
	for _, c := range []struct{ head, line, want string }{
		{"", "5 \xA4", "1252"},
		{`<?xml version="1.0" encoding="ISO-8859-15"?>`, "5 \xA4", "iso-8859-15"},
		{`<meta content="text/html; CHARSET=koi8-r">`, "\xC4\xC1", "koi8-r"},
		{"# -*- coding: iso-8859-13 -*-", "\xF0is", "iso-8859-13"},
		{`<meta charset="iso-8859-1">`, string(store(t, "1251", samples[0].line)), "1251"},
	} {
		got := NewContext(nil).Declared([]byte(c.head)).Readings(nil, []byte(c.line))
		if c.head == "" && !slices.Contains(got, lookup(t, c.want)) || c.head != "" && got[0] != lookup(t, c.want) {
			t.Errorf("%q, %q: got %v, want %s", c.head, c.line, got, c.want)
		}
	}
}

func TestDamagedUTF8(t *testing.T) {
	for _, line := range []string{"Не удалось сохранить настрой\xD0", "café \xFF", "Отказано в доступе: Jos\xE9 M\xFCller"} {
		if got := NewContext(nil).Readings(nil, []byte(line)); !slices.Contains(got, charset.UTF8) {
			t.Errorf("%q has the readings %v", line, got)
		}
	}
}

func TestDisguised(t *testing.T) {
	chinese := NewContext(nil).After(store(t, "gbk", "订单已经发货，请注意查收\n我们明天再联系你"))
	if line := store(t, "gbk", "什么?"); !utf8.Valid(line) || !slices.Contains(chinese.Disguised(nil, line), lookup(t, "gbk")) {
		t.Error("GBK that is valid UTF-8 is not recognised")
	}
	for _, line := range []string{"plain", "订单已经发货", "Schlüssel zurückgeben", "настройки"} {
		if got := chinese.Disguised(nil, []byte(line)); len(got) > 0 && got[0] != charset.UTF8 {
			t.Errorf("%q is taken for %v", line, got)
		}
	}
}

func TestDetectNames(t *testing.T) {
	for _, c := range []struct{ label, names string }{
		{"866", "Документы/ Документы/Отчет.txt"},
		{"1251", "Документы/Отчет.txt"},
		{"437", "Prüfung.txt"},
		{"850", "Relatório.txt Instalação.txt"},
		{"852", "Příloha.txt Účetnictví.xls"},
		{"shift_jis", "資料/表示.txt"},
		{"gbk", "新建文本文档.txt"},
		{"euc-kr", "보고서.txt"},
		{"utf-8", "readme.txt Отчет.txt"},
	} {
		var names [][]byte
		for name := range strings.FieldsSeq(c.names) {
			names = append(names, store(t, c.label, name))
		}
		page := DetectNames(names)
		if got := page.AppendUTF8(nil, store(t, c.label, c.names)); string(got) != c.names {
			t.Errorf("%s is read as %v: %q", c.label, page, got)
		}
	}
}

func TestAnyBytesHaveAReading(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		line := make([]byte, 1+random.IntN(3*fullLook))
		for i := range line {
			line[i] = byte(random.Uint32())
		}
		line[0] = 0xFF
		if c := NewContext(nil).Declared(line).After(line); len(c.Readings(nil, line)) == 0 {
			t.Fatalf("%q has no reading", line)
		}
	}
}
