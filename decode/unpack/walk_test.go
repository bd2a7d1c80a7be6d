package unpack

import (
	"archive/tar"
	"archive/zip"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestWalkAgreesWithOpen(t *testing.T) {
	u := newUnpacker(t, Options{})
	nested := tarred(tar.FormatGNU, file{name: "in", data: fixture("locked.zip")}, file{name: "a.gz", data: gzipped(aLog)}, tree[0])
	for _, packed := range []string{aLog, gzipped(aLog), nested, nested[:len(nested)-1800], fixture("hidden.7z")} {
		var got []file
		for f, err := range u.Walk(t.Context(), piped(packed)) {
			data, readErr := io.ReadAll(f)
			if err != nil && !errors.Is(readErr, err) {
				t.Errorf("%v fails with %v, but its Read with %v", f, err, readErr)
			}
			got = append(got, file{f.String(), string(data), readErr})
		}
		expect(t, got, readAll(u, piped(packed))...)
	}
}

func TestWalkStopsEarly(t *testing.T) {
	packed := zstdStream(tarred(tar.FormatGNU, file{name: "in", data: zipped(zip.Deflate, tree...)}))
	for f := range newUnpacker(t, Options{}).Walk(t.Context(), regular(packed)) {
		if !slices.Equal(f.Names, []string{"in", "a.log"}) || !slices.Equal(f.Formats, []string{"zstd", "tar", "zip"}) {
			t.Errorf("got %q in %q", f.Names, f.Formats)
		}
		break
	}
}

func TestWalkEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Walk(ctx, strings.NewReader(zipped(zip.Store, tree...))) {
		errs = append(errs, err)
		cancel()
	}
	if !slices.Equal(errs, []error{nil, context.Canceled}) {
		t.Errorf("got %v", errs)
	}
}

func TestWalkOfNothing(t *testing.T) {
	for _, r := range []io.Reader{nil, (*os.File)(nil)} {
		failures := 0
		for _, err := range Walk(t.Context(), r) {
			if err != nil {
				failures++
			}
		}
		if failures != 1 {
			t.Errorf("%T gives %d errors", r, failures)
		}
	}
}
