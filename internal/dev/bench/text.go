package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// poolSize is how many different lines are made up in each script.
const poolSize = 20000

// rareFailure is in one line of the pool of traces.
const rareFailure = "OutOfMemoryError"

// inventors makes up a line of each kind of text.
var inventors = map[string]func(*rand.Rand) string{
	"logs": logLine, "english": englishLine, "russian": russianLine, "chinese": chineseLine,
	"symbols": symbolLine, "traces": traceLine,
}

// loadPools returns the lines to draw from, by kind of text. A kind that the
// folder lacks, or any kind if there is no folder, is made up.
func loadPools(folder string) (map[string][]string, error) {
	pools := map[string][]string{}
	if folder != "" {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			text, err := os.ReadFile(path)
			for line := range strings.Lines(string(text)) {
				line = strings.TrimRight(line, "\r\n")
				if utf8.ValidString(line) && !strings.ContainsAny(line, "\x00\r\ufeff") {
					pools[kindOf(line)] = append(pools[kindOf(line)], line)
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for kind, invent := range inventors {
		if len(pools[kind]) > 0 {
			continue
		}
		rng := rand.New(rand.NewPCG(1, 1))
		for range poolSize {
			pools[kind] = append(pools[kind], invent(rng))
		}
	}
	pools["traces"][0] = "\tcaused by " + rareFailure
	return pools, nil
}

// kindOf tells a line's kind by its script, and a log from prose by its digits.
func kindOf(line string) string {
	digits := 0
	for _, r := range line {
		switch {
		case unicode.Is(unicode.Cyrillic, r):
			return "russian"
		case unicode.Is(unicode.Han, r):
			return "chinese"
		case unicode.IsDigit(r):
			digits++
		}
	}
	if digits < 6 {
		return "english"
	}
	return "logs"
}

func oneOf[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

// pick returns one of the words, the earlier ones more often, as in a language.
func pick(rng *rand.Rand, words []string) string {
	return words[rng.IntN(1+rng.IntN(len(words)))]
}

// proseWord returns a common word or, one time in four, one of the thousands that
// can be put together from the parts.
func proseWord(rng *rand.Rand, common []string, parts ...[]string) string {
	if rng.IntN(4) > 0 {
		return pick(rng, common)
	}
	word := ""
	for _, choices := range parts {
		word += pick(rng, choices)
	}
	return word
}

var logWords = strings.Fields(`the for to from of session request connection user service task block
	file started closed received sent completed failed opened cache queue worker package update client server
	state changed port address bytes container attempt thread loaded registry policy query database index
	checkpoint replica election shutdown interrupted expired authentication certificate configuration`)

func logLine(rng *rand.Rand) string {
	line := fmt.Sprintf("2024-%02d-%02d %02d:%02d:%02d,%03d %s [%s-%d] %s.%s:", 1+rng.IntN(12), 1+rng.IntN(28),
		rng.IntN(24), rng.IntN(60), rng.IntN(60), rng.IntN(1000), pick(rng, []string{"DEBUG", "INFO", "WARN", "ERROR"}),
		pick(rng, logWords), rng.IntN(64), pick(rng, logWords), pick(rng, logWords))
	for range 4 + rng.IntN(12) {
		line += " " + pick(rng, logWords)
	}
	address := fmt.Sprintf("10.%d.%d.%d", rng.IntN(256), rng.IntN(256), rng.IntN(256))
	switch n := rng.IntN(1000); {
	case n < 14:
		return line + fmt.Sprintf(" [HRESULT = 0x%08x]", rng.Uint32())
	case n < 44:
		return line + " Failed password for root from " + address
	case n < 51:
		return line + " Invalid user admin, timeout"
	case n < 250:
		return line + " peer " + address
	case n < 500:
		return line + " id=" + identifier(rng)
	}
	return line
}

func identifier(rng *rand.Rand) string {
	letters := make([]byte, 8+rng.IntN(5))
	for i := range letters {
		letters[i] = "etaoinshrdlucmfwypvbgk"[rng.IntN(1+rng.IntN(22))]
	}
	return string(letters)
}

// traceLine returns a line of a log in which entries go on over indented lines.
func traceLine(rng *rand.Rand) string {
	if rng.IntN(3) > 0 {
		return logLine(rng)
	}
	return fmt.Sprintf("\tat %s.%s.%s(line %d)", pick(rng, logWords), pick(rng, logWords), identifier(rng), rng.IntN(900))
}

// In UTF-16, each of these has a byte 0x0A that is not a line feed.
var lineFeedSymbols = strings.Fields("┊ 《 😊 ✊ ∊ ⌊ ☊ ⬊ Ċ ਅ")

// symbolLine returns a line of a log with a symbol between every two words.
func symbolLine(rng *rand.Rand) string {
	return strings.ReplaceAll(logLine(rng), " ", " "+pick(rng, lineFeedSymbols)+" ")
}

var (
	englishWords = strings.Fields(`the and of to a I you it in that was he she is for with his her not but had
		have what at on we they this there from were would could about know been said very little time when which
		before never again think house night morning letter window street friend something London Watson Holmes`)
	englishStarts = strings.Split(",re,un,in,de,con,over,pre,dis,mis,out,under", ",")
	englishStems  = strings.Fields(`form turn port light press count stand work mark view tend call cover sign
		claim tract hold place charge play draw quest join fresh ground watch break strain book fix`)
	englishEndings = strings.Split(",s,ed,ing,er,ment,able,ly,ation,less", ",")
)

func englishLine(rng *rand.Rand) string {
	line := pick(rng, []string{"The", "I", "And", "But", "Then", "Well,", "Perhaps"})
	for range 3 + rng.IntN(13) {
		line += " " + proseWord(rng, englishWords, englishStarts, englishStems, englishEndings)
	}
	return line + pick(rng, []string{".", ",", "?"})
}

var (
	russianStarts  = strings.Split(",по,на,за,про,вы,при,пере,до,от,у", ",")
	russianStems   = strings.Fields(`дум чит дел игр работ слуш зн мен реш ступ бег пуск крыв лет кид мечт тряс гад`)
	russianEndings = strings.Fields(`ал ать ает ала али аю ают аем аешь ается ание ающий`)
)

var russianWords = strings.Fields(`и не что я в ты это на он с мы как вы да нет так все она был только
	здесь знаю может когда теперь хорошо время человек сегодня почему говорил дело дом вечером письмо
	улица дверь шаги холодно широкий Лондон доктор Шерлок ключ следы окно`)

func russianLine(rng *rand.Rand) string {
	line := "-"
	for range 2 + rng.IntN(8) {
		line += " " + proseWord(rng, russianWords, russianStarts, russianStems, russianEndings)
	}
	if rng.IntN(200) == 0 {
		line += ", Шерлок Холмс"
	}
	return line + "."
}

var chineseWords = strings.Fields(`我 的 你 了 是 不 他 在 有 这个 我们 什么 一个 知道 没有 可以 现在 就是
	她 来 去 说 好 想 时候 先生 今天 事情 朋友 晚上 问题 地方 医生 马上 伦敦 钥匙 夏天 克服`)

var chineseCharacters = strings.Split("人大中国上为到子出年生会自家下过发后作里用道行然种成方多经法学如同当起看定分还进小部其主样理心本前开", "")

func chineseLine(rng *rand.Rand) string {
	line := ""
	for range 3 + rng.IntN(10) {
		line += proseWord(rng, chineseWords, chineseCharacters, chineseCharacters)
	}
	if rng.IntN(200) == 0 {
		line += "，夏洛克"
	}
	return line + "。"
}
