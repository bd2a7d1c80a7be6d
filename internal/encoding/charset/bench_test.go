package charset

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// benchWords holds model-written words, from which text is drawn in no order that a
// processor could learn. An underscore is a space.
var benchWords = []struct{ name, label, words string }{
	{"log", "1252", "2024-03-01_09:41:07_ INFO_ request_ served_in_ 12_ms\n " + strings.Repeat("connection_closed_by_peer_ ", 40) + "René_"},
	{"French", "1252", "la_ tâche_ a_ été_ annulée_ dans_ trois_ fichiers_ pour_ les_ utilisateurs,_ du_ serveur.\n"},
	{"Russian", "1251", "не_ удалось_ сохранить_ настройки,_ и_ принтера_ в_ файле.\n"},
	{"Vietnamese", "1258", "không_ thể_ kết_ nối_ tới_ máy_ chủ,_ xin_ thử_ lại.\n"},
	{"EBCDIC", "500", "MOVE_ TOTAL_ TO_ [AMOUNT]\n"},
	{"GBK", "gbk", "订单 已经 发货， 请 注意 查收 我们 明天 再 联系 你 12 。\n"},
	{"GBK log", "gbk", "2024-03-01_09:41:07_ INFO_ request_ served_in_ 12_ms\n 订单已经发货"},
	{"Shift_JIS", "sjis", "請求書 の 印刷 が 完了 しました を ファイル 、 確認 ください 12 。\n"},
	{"half-width", "sjis", "ﾌﾘｺﾐ_ ﾔﾏﾀﾞ_ ﾀﾛｳ_ 振込 1200\n"},
	{"EUC-JP", "euc-jp", "請求書 の 印刷 が 完了 しました を ファイル 、 確認 ください 12 。\n"},
	{"Big5", "big5", "訂單 已經 出貨， 請 注意 查收 我們 明天 再 聯繫 你 12 。\n"},
	{"EUC-KR", "euc-kr", "주문하신_ 상품이_ 발송되었습니다.\n 내일_ 다시_ 이_"},
}

func drawText(words string, size int) string {
	random, list := rand.New(rand.NewPCG(1, 2)), strings.Split(words, " ")
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(strings.ReplaceAll(list[random.IntN(len(list))], "_", " "))
	}
	return text.String()
}

func BenchmarkAppendUTF8(b *testing.B) {
	for _, c := range benchWords {
		b.Run(c.name, func(b *testing.B) {
			e, _ := Lookup(c.label)
			stored, ok := e.Encode(drawText(c.words, 512<<10))
			if !ok {
				b.Fatal("the page lacks a character")
			}
			b.SetBytes(int64(len(stored)))
			var text []byte
			for b.Loop() {
				text = e.AppendUTF8(text[:0], stored)
			}
		})
	}
}

// BenchmarkEncode stores one phrase in every page that is detected.
func BenchmarkEncode(b *testing.B) {
	pages := Detected()
	b.ReportAllocs()
	for b.Loop() {
		for _, e := range pages {
			e.Encode("не удалось сохранить настройки")
		}
	}
}

// BenchmarkCodes lists the codes of one letter in every page that is detected.
func BenchmarkCodes(b *testing.B) {
	pages := Detected()
	b.ReportAllocs()
	for b.Loop() {
		for _, e := range pages {
			e.Codes('ж')
		}
	}
}
