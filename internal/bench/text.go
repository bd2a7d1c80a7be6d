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
	for kind, invent := range map[string]func(*rand.Rand) string{"logs": logLine, "russian": russianLine, "chinese": chineseLine} {
		if rng := rand.New(rand.NewPCG(1, 1)); len(pools[kind]) == 0 {
			for range poolSize {
				pools[kind] = append(pools[kind], invent(rng))
			}
		}
	}
	return pools, nil
}

func kindOf(line string) string {
	for _, r := range line {
		switch {
		case unicode.Is(unicode.Cyrillic, r):
			return "russian"
		case unicode.Is(unicode.Han, r):
			return "chinese"
		}
	}
	return "logs"
}

// pick returns one of the words, the earlier ones more often, as in a language.
func pick(rng *rand.Rand, words []string) string {
	return words[rng.IntN(1+rng.IntN(len(words)))]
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

var russianWords = strings.Fields(`и не что я в ты это на он с мы как вы да нет так все она был только
	здесь знаю может когда теперь хорошо время человек сегодня почему говорил дело дом вечером письмо
	улица дверь шаги холодно широкий Лондон доктор Шерлок ключ следы окно`)

func russianLine(rng *rand.Rand) string {
	line := "-"
	for range 2 + rng.IntN(8) {
		line += " " + pick(rng, russianWords)
	}
	if rng.IntN(200) == 0 {
		line += ", Шерлок Холмс"
	}
	return line + "."
}

var chineseWords = strings.Fields(`我 的 你 了 是 不 他 在 有 这个 我们 什么 一个 知道 没有 可以 现在 就是
	她 来 去 说 好 想 时候 先生 今天 事情 朋友 晚上 问题 地方 医生 马上 伦敦 钥匙 夏天 克服`)

func chineseLine(rng *rand.Rand) string {
	line := ""
	for range 3 + rng.IntN(10) {
		line += pick(rng, chineseWords)
	}
	if rng.IntN(200) == 0 {
		line += "，夏洛克"
	}
	return line + "。"
}
