package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/zstd"
)

// stalled returns a pipe that yields data and then waits until the test ends.
func stalled(t *testing.T, data string) Source {
	r, w := io.Pipe()
	t.Cleanup(func() { must(0, w.Close()) })
	return Source{Reader: io.MultiReader(strings.NewReader(data), r)}
}

func readExactly(t *testing.T, r io.Reader, want string) {
	t.Helper()
	got := make([]byte, len(want)+1000)
	if n := must(io.ReadAtLeast(r, got, len(want))); string(got[:n]) != want {
		t.Errorf("got %q, want %q", got[:n], want)
	}
}

// A read that waits for the pipe fails these tests as a deadlock.
func TestLivePipeIsNotAwaited(t *testing.T) {
	var flushed bytes.Buffer
	w := gzip.NewWriter(&flushed)
	must(io.WriteString(w, "hi\n"))
	must(0, w.Flush())
	unfinished := func(name string, cut int) string { return fixture(name)[:len(fixture(name))-cut] }
	cases := map[string]string{
		flushed.String(): "hi\n", gzipped("hi\n"): "hi\n", rawFrame(10, "hi\n"): "hi\n",
		strings.TrimSuffix(zstdStream("hi\n", zstd.WithEncoderCRC(false)), "\x01\x00\x00"): "hi\n",
		unfinished("a.xz", 33): aLog, unfinished("a.lz4", 8): aLog, unfinished("a.bz2", 9): aLog,
	}
	for _, text := range []string{"hi\n", "h\x00i\x00\n\x00", "\x00h\x00i\x00\n", "\xff\xfeh\x00\n\x00", "BZ\n", "\n", strings.Repeat("x", 150) + "\n"} {
		cases[text] = text
	}
	for _, s := range small()[:7] {
		cases[s.packed] = aLog
	}
	for packed, want := range cases {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			c := must(newUnpacker(t, Options{}).Open(stalled(t, packed)))
			defer closeContent(c)
			if readExactly(t, c, want); time.Since(start) > 0 {
				t.Errorf("%.20q was held back", packed)
			}
		})
	}
}

func TestStallOnPossibleTarName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		c := must(newUnpacker(t, Options{}).Open(Source{Reader: io.MultiReader(strings.NewReader("login: "), r)}))
		defer closeContent(c)
		readExactly(t, c, "login: ")
		go func() { must(io.WriteString(w, aLog)) }()
		readExactly(t, c, aLog)
	})
}

func TestCloseDuringRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := newUnpacker(t, Options{})
		r, w := io.Pipe()
		packed := rawFrame(20, tarred(tar.FormatGNU, file{name: "a", data: longLog})[:3000])
		outer := must(u.Open(Source{Reader: io.MultiReader(strings.NewReader(packed), r)}))
		result := make(chan error)
		for m := range outer.Members() {
			inner := must(m.Open())
			go func() {
				_, err := io.Copy(io.Discard, inner)
				result <- err
			}()
			break
		}
		synctest.Wait()
		closeContent(outer)
		if u.budget.used != 0 {
			t.Error("the window is still held")
		}
		must(io.WriteString(w, rawFrame(20, "more")))
		if err := <-result; !errors.Is(err, fs.ErrClosed) {
			t.Errorf("the read ended with %v", err)
		}
	})
}

// The bubble fails if a goroutine outlives Close.
func TestCloseStopsParallelDecoding(t *testing.T) {
	packed := strings.Repeat(zstdStream(longLog), 60)
	synctest.Test(t, func(t *testing.T) {
		c := must(newUnpacker(t, Options{Threads: 2}).Open(regular(packed)))
		must(io.CopyN(io.Discard, c, 5<<20))
		synctest.Wait()
		closeContent(c)
		if _, err := c.Read(make([]byte, 1)); !errors.Is(err, fs.ErrClosed) {
			t.Errorf("a read after Close gives %v", err)
		}
	})
}

func TestCloseAbandonsASpool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		c := must(newUnpacker(t, Options{}).Open(Source{Reader: io.MultiReader(strings.NewReader(zipped(zip.Store, tree...)), r)}))
		go func() {
			time.Sleep(time.Second)
			closeContent(c)
			must(io.WriteString(w, "more"))
		}()
		var errs []error
		for _, err := range c.Members() {
			errs = append(errs, err)
		}
		if len(errs) != 1 || !errors.Is(errs[0], fs.ErrClosed) {
			t.Errorf("got %v", errs)
		}
	})
}

func TestZipMembersInParallel(t *testing.T) {
	var files []file
	for i := range 50 {
		files = append(files, file{name: strconv.Itoa(i), data: lines(i * 20)})
	}
	c := must(newUnpacker(t, Options{}).Open(piped(zipped(zip.Deflate, files...))))
	defer closeContent(c)
	if !c.Parallel() {
		t.Fatal("not parallel")
	}
	var readers sync.WaitGroup
	for m := range c.Members() {
		readers.Go(func() {
			inner := must(m.Open())
			defer closeContent(inner)
			if string(must(io.ReadAll(inner))) != files[must(strconv.Atoi(m.Name))].data {
				t.Errorf("member %s differs", m.Name)
			}
		})
	}
	readers.Wait()
}

func TestMembersInTurn(t *testing.T) {
	for _, packed := range []string{tarred(tar.FormatGNU, tree...), fixture("LZMA2.7z")} {
		c := must(newUnpacker(t, Options{}).Open(regular(packed)))
		var passed *Member
		for m := range c.Members() {
			switch m.Name {
			case "a.log": // left unread
				passed = m
			case "d/b.log":
				if _, err := passed.Open(); err == nil || c.Parallel() {
					t.Error("a passed member can be opened")
				}
				readExactly(t, must(m.Open()), "second\n")
			}
		}
		closeContent(c)
	}
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("broken") }

type silent struct{}

func (silent) Read([]byte) (int, error) { return 0, nil }

func TestMisbehavingReaders(t *testing.T) {
	u := newUnpacker(t, Options{})
	expect(t, readAll(u, Source{Reader: panicking{}}), file{err: errors.New("broken")})
	expect(t, readAll(u, Source{Reader: silent{}}), file{err: io.ErrNoProgress})

	decoder := &stage{r: panicking{}, format: "xz", scope: newScope(u, nil)}
	if _, err := io.ReadAll(decoder); err == nil || err.Error() != "xz: corrupt data (broken)" {
		t.Errorf("a decoder's panic gives %v", err)
	}
}
