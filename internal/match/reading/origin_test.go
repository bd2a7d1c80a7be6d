package reading_test

import (
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
	"github.com/u16find/u16find/internal/text/window"
)

// Text that is kept for context has a copy of its block's Origin, and the block moves on.
func TestKeptTextOutlastsItsBlock(t *testing.T) {
	page, _ := charset.Lookup("windows-1251")
	line, _ := page.Encode("Мы ещё не закончили работу, но скоро всё будет готово.\n")
	data := append([]byte(strings.Repeat("nothing to report\n", 1000)), line...)
	pattern, err := match.Compile(match.Spec{Patterns: []string{"работу"}})
	if err != nil {
		t.Fatal(err)
	}
	head := new(window.Head)
	head.Lend(data, true)
	block := window.Origin{Head: head, Window: data}
	chooser, first := reading.NewChooser(pattern), block.Text(0, len(data))
	chooser.At(&first, charset.UTF8, 0, false)

	kept := new(block).Text(0, len(data))
	block = window.Origin{Head: head, Window: []byte("other")}
	if got := chooser.At(&kept, charset.UTF8, len(data)-1, false).Encoding; got != page {
		t.Errorf("read as %v", got)
	}
}
