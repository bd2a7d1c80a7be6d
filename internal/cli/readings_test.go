package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/shortcut"
)

// A language is some model-written lines, a short and a long needle that they hold, and the
// pages that can store them. Between them, they have every page that is detected.
type language struct{ pages, short, long, lines string }

var languages = []language{
	{"1251 866 koi8-r koi8-u iso-8859-5 x-mac-cyrillic 855", "не", "настройки",
		"Не удалось сохранить настройки принтера|ошибка: файл не найден|Новый заказ пока не оплачен|Сервер вернул пустой ответ"},
	{"1252 850 437 macintosh iso-8859-15 863", "é", "dépassé",
		"La tâche a été annulée après trois échecs|Le délai est dépassé, réessayez plus tard|Accès refusé à la boîte"},
	{"1250 852 iso-8859-2", "ż", "połączenia",
		"Nie można nawiązać połączenia z serwerem|Hasło wygasło i należy je zmienić|Źródło danych jest już zajęte"},
	{"1253 iso-8859-7 737", "το", "αρχείο",
		"Το αρχείο δεν βρέθηκε στον φάκελο|Η σύνδεση με το δίκτυο απέτυχε|Ο κωδικός πρόσβασης έληξε"},
	{"1254 857", "ş", "değiştirme", "Şifre değiştirme isteği alındı|Bağlantı zaman aşımına uğradı|Kullanıcı girişi başarısız oldu"},
	{"1255 iso-8859-8 862", "לא", "בתיקייה", "הקובץ לא נמצא בתיקייה הזאת|החיבור אל השרת נכשל|הסיסמה של המשתמש שגויה"},
	{"1256 iso-8859-6 720", "في", "الملف", "تعذر العثور على الملف المطلوب|حدث خطأ في الاتصال بالخادم|كلمة المرور غير صحيحة"},
	{"1257 775 iso-8859-4 iso-8859-13", "š", "duomenų", "Nepavyko įrašyti šių duomenų į rinkmeną|Slaptažodžio galiojimas baigėsi|Užklausa buvo atšaukta"},
	{"iso-8859-16", "ș", "așteptare", "Fișierul „jurnal” nu a fost găsit în dosar|Timpul de așteptare la „server” a expirat|Legătura s-a întrerupt după o oră"},
	{"860", "ã", "ligação", "Não foi possível estabelecer a ligação|As permissões são inválidas|A operação está concluída"},
	{"865", "ø", "nøglen", "Kunne ikke læse nøglen fra køen|Forsøget på at åbne filen mislykkedes|Søgningen gav for få svar"},
	{"1258", "ô", "không", "Máy in không phản hồi|Tệp được yêu cầu không có ở đây|Mật khẩu của người dùng đã hết hạn"},
	{"874", "ไม่", "รหัสผ่าน", "ไม่พบแฟ้มที่ต้องการ|รหัสผ่านของผู้ใช้หมดอายุแล้ว|การเชื่อมต่อกับเครื่องแม่ข่ายล้มเหลว"},
	{"gbk gb18030", "的", "服务器", "订单已经发货，请注意查收|我们明天再联系你的同事|服务器没有响应|这是什么问题"},
	{"big5", "的", "伺服器", "訂單已經出貨，請注意查收|我們明天再聯絡你的同事|伺服器沒有回應"},
	{"shift_jis euc-jp iso-2022-jp", "表", "ファイル", "請求書の一覧を表示できません|ソースファイルが見つかりません|アクセスが拒否されました"},
	{"euc-kr", "을", "비밀번호", "파일을 찾을 수 없습니다|비밀번호가 만료되었습니다|서버에 연결하지 못했습니다"},
}

// languageIn returns the language that is tried in a page.
func languageIn(label string) language {
	return languages[slices.IndexFunc(languages, func(l language) bool { return slices.Contains(strings.Fields(l.pages), label) })]
}

const unicodeLabels = "utf-8 utf-16le utf-16be utf-32le utf-32be"

// draw returns a log in which about one line in six is ASCII.
func (l language) draw(rng *rand.Rand, count int) (lines []string) {
	phrases := strings.Split(l.lines, "|")
	for i := range count {
		phrase := phrases[rng.IntN(len(phrases))]
		if i > 3 && rng.IntN(6) == 0 {
			phrase = "heartbeat ok"
		}
		lines = append(lines, fmt.Sprintf("%04d INFO %s\n", rng.IntN(10000), phrase))
	}
	return lines
}

func stored(t *testing.T, label string, lines ...string) []byte {
	t.Helper()
	e, err := charset.Lookup(label)
	data, ok := e.Encode(strings.Join(lines, ""))
	if err != nil || !ok {
		t.Fatalf("%s cannot hold %.80q (%v)", label, lines, err)
	}
	return data
}

// numbered returns what -n prints of the lines that match, or with invert of the others.
func numbered(lines []string, pattern string, invert bool) string {
	var out strings.Builder
	re := regexp.MustCompile(pattern)
	for i, line := range lines {
		if re.MatchString(line) != invert {
			fmt.Fprintf(&out, "%d:%s", i+1, line)
		}
	}
	return out.String()
}

func expectOutput(t *testing.T, how string, got netVerdict, want string) {
	t.Helper()
	if got.stdout == want && got.stderr == "" {
		return
	}
	at := 0
	for at < min(len(want), len(got.stdout)) && want[at] == got.stdout[at] {
		at++
	}
	at = strings.LastIndexByte(want[:at], '\n') + 1
	t.Errorf("%s: got %.100q, want %.100q; messages %q", how, got.stdout[at:], want[at:], got.stderr)
}

func TestEveryDetectedPageHasALanguage(t *testing.T) {
	var covered []charset.Encoding
	for _, l := range languages {
		for label := range strings.FieldsSeq(l.pages) {
			page, _ := charset.Lookup(label)
			covered = append(covered, page)
		}
	}
	for _, page := range charset.Detected() {
		if !slices.Contains(covered, page) {
			t.Errorf("no text is tried in %v", page)
		}
	}
}

// How text is stored, what surrounds it and how it arrives change no count and no printed text.
func TestResultsDependOnTheTextAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 1))
	for i, l := range languages {
		labels := strings.Fields(l.pages)
		if forms := strings.Fields(unicodeLabels); testing.Short() {
			labels = []string{labels[0], forms[i%len(forms)]}
		} else {
			labels = append(labels, forms...)
		}
		for j, label := range labels {
			lines := l.draw(rng, []int{1200, 40}[min(j, 1)]) // the first goes on beyond its sample
			needle := []string{l.short, l.long}[rng.IntN(2)]
			t.Run(label+" "+needle, func(t *testing.T) { checkEveryWay(t, label, lines, needle) })
		}
	}
}

func checkEveryWay(t *testing.T, label string, lines []string, needle string) {
	data, want := stored(t, label, lines...), numbered(lines, needle, false)
	count := fmt.Sprintln(strings.Count(want, "\n"))
	expectOutput(t, "lines", searchFile(t, data, "u16find", "-n", needle), want)
	expectOutput(t, "count", searchFile(t, data, "u16find", "-c", needle), count)
	expectOutput(t, "others", searchFile(t, data, "u16find", "-vn", needle), numbered(lines, needle, true))
	expectOutput(t, "pipe", searchPipe(t, data, false, "u16find", "-n", needle), want)
	also := searchFile(t, data, "u16find", "-n", "--also=all", needle) // which warns of a short needle
	expectOutput(t, "--also", netVerdict{stdout: also.stdout}, want)
	const noLiteral = `INFO [^ -~]{2}`
	expectOutput(t, "expression", searchFile(t, data, "u16find", "-nP", noLiteral), numbered(lines, noLiteral, false))
	restore := shortcut.Disable()
	expectOutput(t, "no shortcuts", searchFile(t, data, "u16find", "-n", needle), want)
	restore()

	var parts netVerdict
	for _, span := range []string{fmt.Sprint(":", len(data)/3), fmt.Sprint(len(data)/3, ":")} {
		part := searchFile(t, data, "u16find", "--range="+span, needle)
		parts.stdout, parts.stderr = parts.stdout+part.stdout, parts.stderr+part.stderr
	}
	expectOutput(t, "--range", parts, regexp.MustCompile(`(?m)^\d+:`).ReplaceAllString(want, ""))

	withNUL := slices.Insert(slices.Clone(lines), len(lines)/2, "a stray \x00 in a line\n")
	expectOutput(t, "NUL", searchFile(t, stored(t, label, withNUL...), "u16find", "-c", needle), count)
	late := append(slices.Repeat([]string{"2024-03-11 09:31:47 INFO the service has started\n"}, 800), lines...)
	expectOutput(t, "ASCII start", searchFile(t, stored(t, label, late...), "u16find", "-n", needle), numbered(late, needle, false))
	line := strings.ReplaceAll(strings.Join(lines, ""), "\n", " ")
	line = strings.Repeat(line, 40_000/len(data)+1)
	expectOutput(t, "long line", searchFile(t, stored(t, label, line, "\n"), "u16find", "-o", needle),
		strings.Repeat(needle+"\n", strings.Count(line, needle)))

	if text, err := io.ReadAll(decode.NewReader(bytes.NewReader(data))); err != nil || string(text) != strings.Join(lines, "") {
		t.Errorf("decode.NewReader gives %.100q, %v", text, err)
	}
}

// Lines keep their text and their numbers where the page changes from one to the next.
func TestLinesInSeveralPages(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 2))
	pages := map[string]language{"1251": languageIn("1251"), "1252": languageIn("1252"), "gbk": languageIn("gbk"), "utf-8": languageIn("1253")}
	for _, labels := range [][2]string{{"1251", "gbk"}, {"gbk", "1251"}, {"utf-8", "1251"}, {"1251", "utf-8"}, {"utf-8", "1252"}} {
		var lines []string
		var data []byte
		for i := range 60 {
			label, count := labels[i%2], []int{60, 2}[i%2]
			some := pages[label].draw(rng, count)
			lines, data = append(lines, some...), append(data, stored(t, label, some...)...)
		}
		for _, needle := range []string{"INFO", pages[labels[0]].long, pages[labels[1]].long} {
			expectOutput(t, fmt.Sprint(labels, needle), searchFile(t, data, "u16find", "-n", needle), numbered(lines, needle, false))
		}
	}
}

// Plain text is not proved to be UTF-8, and that must not depend on how much of it is seen at once.
func TestLinesThatArePlainButNotUTF8(t *testing.T) {
	name := stored(t, "gbk", "联通\n") // it has no pair of bytes that UTF-8 cannot hold
	expectOutput(t, "alone", searchFile(t, name, "u16find", "联通"), "联通\n")
	text := stored(t, "utf-8", languageIn("1251").draw(rand.New(rand.NewPCG(20, 3)), 200)...)
	data := slices.Concat([]byte("\uFEFF"), text[:bytes.IndexByte(text, '\n')+1], name, text, name, text, []byte("\x01\n"), name, text)
	for _, args := range [][]string{{"-n", ""}, {"-n", "联通"}, {"-c", "-E", "^..$"}} {
		args = append([]string{"u16find"}, args...)
		restore := shortcut.Disable()
		want := searchFile(t, data, args...)
		restore()
		if got := searchFile(t, data, args...); got != want || searchPipe(t, data, false, args...) != want {
			t.Errorf("%q: got %.200v, want %.200v", args, got, want)
		}
	}
}

func TestTheNearestLinesDecideALineThatIsUTF8ByChance(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 4))
	chinese := func(lines int) []byte { return stored(t, "gbk", languageIn("gbk").draw(rng, lines)...) }
	data := slices.Concat(chinese(50), stored(t, "utf-8", languageIn("1251").draw(rng, 100)...), chinese(4), stored(t, "gbk", "-皮聘\n"))
	expectOutput(t, "after UTF-8", searchFile(t, data, "u16find", "皮聘"), "-皮聘\n")
}

func TestEscapesInBinaryDataCountOnlyAsAPair(t *testing.T) {
	const data = "\x1B$Bport 80\n\x1B$B\x01\x02port\x1B(B\n\x1B$BE75$\x1B(B\n\x00"
	expectOutput(t, "ASCII", searchFile(t, []byte(data), "u16find", "-c", "-E", "p.rt"), "2\n")
	expectOutput(t, "Japanese", searchFile(t, []byte(data), "u16find", "-c", "天気"), "1\n")
}

func TestLongLineInAPageIsPrintedWhole(t *testing.T) {
	for label, l := range map[string]language{"1251": languageIn("1251"), "gbk": languageIn("gbk")} {
		long := strings.Repeat(strings.ReplaceAll(l.lines, "|", " "), 2000)
		for _, lines := range [][]string{{"short " + l.long + "\n", long + "\n", long + "\n", l.long + "\n"}, {long}} {
			want := strings.TrimSuffix(numbered(lines, l.long, false), "\n") + "\n"
			expectOutput(t, label, searchFile(t, stored(t, label, lines...), "u16find", "-n", l.long), want)
			for _, option := range []string{"-b", "--json"} {
				got := searchFile(t, stored(t, label, lines...), "u16find", option, l.long)
				if printed := strings.Count(got.stdout, long); printed != strings.Count(want, long) {
					t.Errorf("%s: %s prints %d long lines", label, option, printed)
				}
			}
		}
	}
}
