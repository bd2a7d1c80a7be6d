package unpack

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func refused(name string, limit error) file { return file{name: name, err: limit} }

func TestNegativeLimit(t *testing.T) {
	if _, err := New(Options{MaxSpool: -1}); err == nil {
		t.Error("accepted")
	}
}

func TestDepth(t *testing.T) {
	u := newUnpacker(t, Options{})
	nested, stacked := aLog, aLog
	for range DefaultMaxDepth {
		nested, stacked = gzipped(zipped(zip.Store, file{name: "z", data: nested})), gzipped(stacked)
	}
	name := strings.Repeat("{z}", DefaultMaxDepth)
	expect(t, readAll(u, regular(nested)), file{name: name, data: aLog})
	expect(t, readAll(u, regular(zipped(zip.Store, file{name: "z", data: nested}, tree[1]))),
		refused(name, ErrMaxDepth), members("", tree[1])[0])
	expect(t, readAll(u, regular(stacked)), file{data: aLog})
	expect(t, readAll(u, regular(gzipped(stacked))), refused("", ErrMaxDepth))
}

func TestWindow(t *testing.T) {
	u := newUnpacker(t, Options{MaxWindow: 1 << 17})
	expect(t, readAll(u, regular(rawFrame(17, aLog)+rawFrame(17, aLog))), file{data: aLog + aLog})
	for _, packed := range []string{rawFrame(18, aLog), rawFrame(41, aLog), fixture("a.xz"), fixture("legacy.lz4"), rawFrame(17, rawFrame(10, aLog))} {
		expect(t, readAll(u, regular(packed)), refused("", ErrMaxWindow))
	}
}

func TestSpool(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	big := file{name: "big", data: strings.Repeat("x", spoolMemory+1)}
	packed := zipped(zip.Store, big)

	u := newUnpacker(t, Options{MaxSpool: int64(len(packed))})
	expect(t, readAll(u, piped(packed)), members("", big)...)
	expect(t, readAll(u, piped(packed+"\x00")), refused("", ErrMaxSpool))
	expect(t, readAll(u, regular(packed+"\x00")), members("", big)...)

	c := must(u.Open(piped(packed)))
	defer closeContent(c)
	for range c.Members() {
		if left := must(os.ReadDir(dir)); c.scope.spool.file == nil || len(left) > 0 {
			t.Errorf("the spool is in memory, or has a name: %v", left)
		}
	}
	if runtime.GOOS != "windows" {
		t.Setenv("TMPDIR", dir+"/missing")
		expect(t, readAll(u, piped(packed)), file{err: errors.New("cannot spool")})
	}
}

func TestRatio(t *testing.T) {
	// Starting near the floor spares the test a gigabyte of decoding.
	drain := func(ratio int64, packed string) error {
		c := must(newUnpacker(t, Options{MaxRatio: ratio}).Open(regular(packed)))
		defer closeContent(c)
		c.scope.meter.expanded.Store(ratioFloor - 1000)
		for m, err := range c.Members() {
			if err == nil {
				var inner *Content
				if inner, err = m.Open(); err == nil {
					_, err = io.Copy(io.Discard, inner)
				}
			}
			return err
		}
		_, err := io.Copy(io.Discard, c)
		return err
	}
	sparseTar := gunzipped(fixture("sparse-gnu.tgz"))
	for _, packed := range []string{gzipped(longLog), zipped(zip.Deflate, file{name: "a", data: longLog}), sparseTar,
		fixture("lzx.cab"), fixture("mixed.zip"), fixture("mixed.Z")} {
		if err := drain(1000, packed); !errors.Is(err, ErrMaxRatio) {
			t.Errorf("past the limit: %v", err)
		}
		if err := drain(1<<30, packed); err != nil {
			t.Errorf("within the limit: %v", err)
		}
	}
}

func TestDeclaredBombIsRefusedUnread(t *testing.T) {
	var b strings.Builder
	w := zip.NewWriter(&b)
	must(w.CreateRaw(&zip.FileHeader{Name: "bomb", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, w.Close())
	expect(t, readAll(newUnpacker(t, Options{}), regular(b.String())), refused("", ErrMaxRatio))
}

func TestDecodersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := newUnpacker(t, Options{MaxWindow: 1 << 20})
		packed := rawFrame(20, aLog)
		first, start := must(u.Open(regular(packed))), time.Now()
		var got []file
		go func() { got = readAll(u, regular(packed)) }()
		if synctest.Wait(); got != nil {
			t.Error("the second decoder did not wait")
		}
		closeContent(first)
		synctest.Wait()
		expect(t, got, file{data: aLog})
		if time.Since(start) > 0 {
			t.Error("the second decoder was not woken")
		}
	})
}

func TestNestedDecodersDoNotDeadlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := newUnpacker(t, Options{MaxWindow: 2 << 20})
		packed := rawFrame(20, tarred(tar.FormatGNU, file{name: "a", data: rawFrame(20, aLog)}, file{name: "b", data: longLog[:100000]}))
		var readers sync.WaitGroup
		// Between them, the outer windows leave no room for an inner one.
		for _, c := range []*Content{must(u.Open(regular(packed))), must(u.Open(regular(packed)))} {
			readers.Go(func() {
				defer closeContent(c)
				for m := range c.Members() {
					if got := must(io.ReadAll(must(m.Open()))); string(got) != aLog {
						t.Errorf("got %q", got)
					}
					break
				}
			})
		}
		readers.Wait()
	})
}
