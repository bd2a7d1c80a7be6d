package cli_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/internal/dev/winfiles"
	"github.com/u16find/u16find/internal/shortcut"
)

// searchFile searches data as a file called "input".
func searchFile(t *testing.T, data []byte, args ...string) netVerdict {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	v := searchStdin(nil, append(slices.Clone(args), path)...)
	named := strings.NewReplacer(path, "input", strings.ReplaceAll(path, `\`, `\\`), "input")
	return netVerdict{named.Replace(v.stdout), named.Replace(v.stderr), v.status}
}

// searchPipe is searchFile through a pipe, which stays open if asked to.
func searchPipe(t *testing.T, data []byte, staysOpen bool, args ...string) netVerdict {
	t.Helper()
	stdin, feed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = feed.Close(), stdin.Close() }()
	go func() {
		// The signature comes in two parts. The search may stop before the end.
		_, _ = feed.Write(data[:3])
		if _, _ = feed.Write(data[3:]); !staysOpen {
			_ = feed.Close()
		}
	}()
	return searchStdin(stdin, append(slices.Clone(args), "--label=input")...)
}

func searchStdin(stdin *os.File, args ...string) netVerdict {
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{Args: args, Stdin: stdin, Stdout: &stdout, Stderr: &stderr, LookupEnv: func(string) (string, bool) { return "", false }})
	return netVerdict{stdout.String(), stderr.String(), status}
}

func eventLog(chunks int) *winfiles.Log {
	return winfiles.SecurityLog(func(l *winfiles.Log) bool { return l.Len() > (chunks-1)*winfiles.ChunkLen })
}

func userHive() (hive []byte, root *winfiles.Key) {
	root = &winfiles.Key{Name: "ROOT"}
	for i := range 3000 {
		k := &winfiles.Key{Name: fmt.Sprint("Key", i), Values: []*winfiles.KeyValue{winfiles.StringValue("TargetUserName", []string{"backup", "оператор"}[i%2])}}
		root.Subkeys = append(root.Subkeys, k)
	}
	return winfiles.Hive("ntuser.dat", root), root
}

// Every option must do to a rendered input what it does to a text file of its lines.
func TestRenderedInputIsSearchedAsItsLines(t *testing.T) {
	hive, _ := userHive()
	unsettled := regexp.MustCompile(`"(absolute_offset|byte_offset|bytes_searched|bytes_printed)":\d+|"elapsed\w*":\{.*?\}`)
	for _, stored := range [][]byte{eventLog(7).Bytes(), hive} {
		lines := []byte(searchFile(t, stored, "u16find", "").stdout)
		for _, options := range []string{
			"-n оператор", "-ci BACKUP", "-nv backup", "-n -B3 -A2 -w -e EventRecordID=200 -e Key1500", "-n -B300 -w -e EventRecordID=700 -e Key2900",
			"-m5 -A1 backup", "-l backup", "-L backup", "-n absent.example", "-c backup --and Type=3 --not 192.0.2.11", "-no --column -E Name=.[^t]",
			"-n -e EventRecordID=333 -e Key333", "--color=always -i ОПЕРАТОР", "--json -m3 оператор", "--count-needles -e backup -e User", "--replace=x -n backup",
			`-n --multiline -P backup.*\n.*\n.*оператор`, "-c --multiline -P [0-9]\\n2", "-n --record=backup оператор", "-c -x backup", "--max-line=1M -E b.ckup",
		} {
			args := append([]string{"u16find"}, strings.Fields(options)...)
			want := searchFile(t, lines, args...)
			restore := shortcut.Disable()
			plain := searchFile(t, stored, append(args, "--threads=1", "--no-mmap")...)
			restore()
			for route, got := range []netVerdict{plain, searchFile(t, stored, append(args, "--threads=3", "--mmap")...), searchPipe(t, stored, false, args...)} {
				if got.status != want.status || got.stderr != "" || want.stderr != "" ||
					unsettled.ReplaceAllString(got.stdout, "") != unsettled.ReplaceAllString(want.stdout, "") {
					t.Errorf("%s, route %d: got %.300v, want %.300v", options, route, got, want)
				}
			}
		}
	}
}

func TestOffsetsOfRenderedLines(t *testing.T) {
	log := eventLog(3)
	hive, root := userHive()
	for _, c := range []struct {
		stored  []byte
		options string
		offsets []int
	}{
		{log.Bytes(), "-w EventRecordID=300", log.Offsets[299:300]},
		{log.Bytes(), "-o EventRecordID", log.Offsets},
		{log.Bytes(), "-B299 -w EventRecordID=300", log.Offsets[:300]},
		{log.Bytes(), `--multiline -P .\n`, log.Offsets},
		{hive, "-w Key2000", []int{root.Subkeys[2000].Offset, root.Subkeys[2000].Values[0].Offset}},
	} {
		var got []int
		for line := range strings.Lines(searchFile(t, c.stored, append([]string{"u16find", "-b"}, strings.Fields(c.options)...)...).stdout) {
			var offset int
			_, _ = fmt.Sscanf(line, "%d", &offset) // the comparison tells
			got = append(got, offset)
		}
		if !slices.Equal(got, c.offsets) {
			t.Errorf("%s: got %v, want %v", c.options, got, c.offsets)
		}
	}
}

func TestRangesOfRenderedInputAddUp(t *testing.T) {
	hive, _ := userHive()
	for _, stored := range [][]byte{eventLog(7).Bytes(), hive} {
		var parts []string
		for _, part := range []string{"1/3", "2/3", "3/3"} {
			parts = append(parts, searchFile(t, stored, "u16find", "-b", "--range="+part, "backup").stdout)
		}
		if whole := searchFile(t, stored, "u16find", "-b", "backup").stdout; strings.Join(parts, "") != whole || (parts[1] == "") != bytes.Equal(stored, hive) {
			t.Errorf("the parts have %d, %d and %d bytes of %d", len(parts[0]), len(parts[1]), len(parts[2]), len(whole))
		}
	}
}

func TestRenderedInputInArchives(t *testing.T) {
	log := eventLog(2)
	var zipped, compressed bytes.Buffer
	archive, stream := zip.NewWriter(&zipped), gzip.NewWriter(&compressed)
	member, err := archive.Create("a")
	if err == nil {
		_, err = io.MultiWriter(member, stream).Write(log.Bytes())
	}
	if err = errors.Join(err, archive.Close(), stream.Close()); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"input{a}:": zipped.Bytes(), "": compressed.Bytes()} {
		if got := searchFile(t, data, "u16find", "-c", "EventID="); got != (netVerdict{stdout: fmt.Sprint(name, len(log.Offsets), "\n")}) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestRenderedPipeStopsEarly(t *testing.T) {
	log := eventLog(7)
	if got := searchPipe(t, log.Bytes(), true, "u16find", "--threads=3", "-cw", "-m1", fmt.Sprint("EventRecordID=", len(log.Offsets))); got != (netVerdict{stdout: "1\n"}) {
		t.Errorf("got %+v", got)
	}
}

func TestMessagesForRenderedInput(t *testing.T) {
	log := eventLog(2)
	remnant, damaged := log.Bytes(), log.Bytes()
	copy(remnant[len(remnant)-101:], winfiles.Wide("remnant.example backup"))
	damaged[log.Offsets[5]] = 'x'
	stale, _ := userHive()
	stale[4]++
	const outside = "u16find: input: file matches outside its events; try --no-decompress\n"
	broken := fmt.Sprintf("u16find: input: event log: the record at byte %d is damaged: its signature or size is wrong\n", log.Offsets[5])
	for _, c := range []struct {
		stored []byte
		args   string
		want   netVerdict
	}{
		{remnant, "u16find remnant.example", netVerdict{"", outside, 0}},
		{remnant, `u16find -ciE REM[a-z]+\.`, netVerdict{"0\n", outside, 0}},
		{remnant, "u16find -l remnant.example", netVerdict{"input\n", "", 0}},
		{remnant, "u16find -ow -e remnant.example -e EventRecordID=7", netVerdict{"EventRecordID=7\n", outside, 0}},
		{remnant, "u16find backup --and absent", netVerdict{"", "", 1}},
		{remnant, "u16find **", netVerdict{"", "", 1}},

		{remnant, "u16find --no-decompress -ao remnant.example", netVerdict{"remnant.example\n", "", 0}},
		{remnant, "u16find --strings -o remnant.example", netVerdict{"remnant.example\n", "", 0}},
		{remnant, "u16find --first -b ElfChnk", netVerdict{"4096\n", "", 0}},
		{remnant, "u16find --all -c ElfChnk", netVerdict{"2\n", "", 0}},
		{remnant, "u16find --hex -l 456c6646", netVerdict{"input\n", "", 0}},
		{remnant, "u16find --bytes -c EventID=", netVerdict{"0\n", "", 1}},
		{remnant, "u16find --encoding=utf-16le -c EventID=", netVerdict{"0\n", "", 1}},
		{remnant, "u16find --encoding=windows-1251 -c EventID=", netVerdict{"0\n", "", 1}},
		{remnant, "grep -c EventID=", netVerdict{"0\n", "", 1}},
		{remnant, "zgrep -c EventID=", netVerdict{"0\n", "", 1}},

		{damaged, "u16find -c EventID=", netVerdict{fmt.Sprintln(len(log.Offsets) - 1), broken, 2}},
		{damaged, "u16find absent.example", netVerdict{"", broken, 2}},
		{damaged, "u16find -c -m5 EventID=", netVerdict{"5\n", "", 0}},
	} {
		if got := searchFile(t, c.stored, strings.Fields(c.args)...); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.args, got, c.want)
		}
	}
	if got := searchFile(t, stale, "u16find", "absent"); !strings.Contains(got.stderr, "1 hive with changes still in its transaction logs") || got.status != 1 {
		t.Errorf("a stale hive: got %+v", got)
	}
	if got := searchFile(t, remnant, "u16find", "--explain", "absent"); !strings.Contains(got.stderr, "input: format: event log, searched as its events\n") {
		t.Errorf("--explain: got %+v", got)
	}
	const text = "regfile: a line of text that is as long as a header\n"
	if got := searchPipe(t, []byte(text), false, "u16find", "text"); got.stdout != text {
		t.Errorf("text that starts as a hive does: got %+v", got)
	}
}
