package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	programs := map[string]func(){}
	for _, name := range []string{"u16find", "rg", "grep", "egrep", "fgrep", "zgrep", "zstdgrep"} {
		programs[name] = main
	}
	testscript.Main(m, programs)
}

// TestScripts runs testdata/script, with the commands defined in this file.
// $PACKED is a directory of files in the formats that pack cannot write.
func TestScripts(t *testing.T) {
	packed, err := filepath.Abs("decode/unpack/testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PACKED", packed)
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each run takes a second
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": command(2, status), "prints": command(0, prints), "write": command(2, write),
			"encode": command(3, encode), "pack": command(1, pack), "damage": command(2, damage), "append": command(2, appendText),
		},
	})
}

func command(minArgs int, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("want no ! and at least %d arguments", minArgs)
		}
		run(ts, args)
	}
}

// "status N PROGRAM ARG..." runs a program that must exit with N.
func status(ts *testscript.TestScript, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// "prints LINE..." checks the whole of standard output. CR, NUL and ESC are
// spelled <CR>, <NUL> and <ESC>.
func prints(ts *testscript.TestScript, lines []string) {
	got := strings.NewReplacer("\r", "<CR>", "\x00", "<NUL>", "\x1b", "<ESC>").Replace(ts.ReadFile("stdout"))
	var want strings.Builder
	for _, line := range lines {
		want.WriteString(line + "\n")
	}
	if filepath.ToSlash(got) != filepath.ToSlash(want.String()) {
		ts.Fatalf("printed:\n%swant:\n%s", got, &want)
	}
}

func save(ts *testscript.TestScript, name string, data []byte) {
	ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
}

// "write FILE TEXT [COUNT]" writes TEXT, which has Go's escapes, COUNT times.
func write(ts *testscript.TestScript, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	count := 1
	if len(args) > 2 {
		count, err = strconv.Atoi(args[2])
		ts.Check(err)
	}
	save(ts, args[0], bytes.Repeat([]byte(text), count))
}

// "append FILE TEXT" adds TEXT, which has Go's escapes, to the end of a file.
func appendText(ts *testscript.TestScript, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	save(ts, args[0], []byte(ts.ReadFile(args[0])+text))
}

// "encode FORM FROM TO" converts a UTF-8 file. The form "windows" is UTF-16LE
// with a BOM and CRLF; the others have neither.
func encode(ts *testscript.TestScript, args []string) {
	form, ok := map[string]encoding.Encoding{
		"utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"utf-16be": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"windows":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	}[args[0]]
	if !ok {
		ts.Fatalf("unknown form %s", args[0])
	}
	text := ts.ReadFile(args[1])
	if args[0] == "windows" {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	data, err := form.NewEncoder().Bytes([]byte(text))
	ts.Check(err)
	save(ts, args[2], data)
}

// "pack TO FILE..." writes files in the format that TO's suffix names: .gz,
// .zst, .tar or .zip, whose members are stored. NAME=FILE renames a member.
func pack(ts *testscript.TestScript, args []string) {
	var packed bytes.Buffer
	var container io.Closer
	var stream io.WriteCloser
	add := func(string, int) (io.Writer, error) { return stream, nil }
	switch filepath.Ext(args[0]) {
	case ".gz":
		stream = gzip.NewWriter(&packed)
		container = stream
	case ".zst":
		w, err := zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
		ts.Check(err)
		container, stream = w, w
	case ".tar":
		w := tar.NewWriter(&packed)
		container, add = w, func(name string, size int) (io.Writer, error) {
			return w, w.WriteHeader(&tar.Header{Name: name, Size: int64(size)})
		}
	case ".zip":
		w := zip.NewWriter(&packed)
		container, add = w, func(name string, _ int) (io.Writer, error) { return w.CreateHeader(&zip.FileHeader{Name: name}) }
	default:
		ts.Fatalf("unknown format %s", args[0])
	}
	for _, arg := range args[1:] {
		quoted, file, renamed := strings.Cut(arg, "=")
		if !renamed {
			file = arg
		}
		name, err := strconv.Unquote(`"` + quoted + `"`)
		ts.Check(err)
		data := ts.ReadFile(file)
		w, err := add(name, len(data))
		ts.Check(err)
		_, err = io.WriteString(w, data)
		ts.Check(err)
	}
	ts.Check(container.Close())
	save(ts, args[0], packed.Bytes())
}

// "damage FILE N" drops the last N bytes; "damage FILE OLD NEW" replaces text.
func damage(ts *testscript.TestScript, args []string) {
	data := ts.ReadFile(args[0])
	if len(args) > 2 {
		save(ts, args[0], []byte(strings.Replace(data, args[1], args[2], 1)))
		return
	}
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	save(ts, args[0], []byte(data[:len(data)-n]))
}
