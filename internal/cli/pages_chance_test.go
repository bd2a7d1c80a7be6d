package cli_test

import (
	"slices"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

func TestUTF8InsideTwoByteCodes(t *testing.T) {
	gbk, err := charset.Lookup("gbk")
	if err != nil {
		t.Fatal(err)
	}
	chinese := storedAs(gbk, "订单已经发货，请注意查收\n我们明天再联系你\n如果需要重新设置密码，请按小写字母键")
	for _, c := range []struct{ utf8, needle, want string }{
		{"", "С", "0\n"}, // the bytes of 小
		{"", "小", "1\n"},
		{" Сбой", "С", "1\n"},
		{"Сбой при записи", "С", "1\n"},
		{"磁盘", "磁盘", "1\n"},
	} {
		data := slices.Concat(chinese, []byte(c.utf8+"\n"))
		if got := netSearch(t, t.TempDir(), data, netRoute{}, "u16find", "-c", c.needle); got.stdout != c.want || got.stderr != "" {
			t.Errorf("%s with %q after GBK: got %+v, want %q", c.needle, c.utf8, got, c.want)
		}
	}
}
