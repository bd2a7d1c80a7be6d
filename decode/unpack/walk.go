package unpack

import (
	"context"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
)

// A File is plain data that [Walk] has come to: the input itself with its
// compression peeled off, or a member of an archive at any depth.
type File struct {
	// Names leads to it, with one member's name for each archive around it,
	// outermost first. The names are untrusted.
	Names []string
	// Formats is the layers around it, outermost first, such as gzip and tar.
	Formats []string

	ctx     context.Context
	content *Content
	err     error
}

// Read reads the data, until the walk moves on. Damaged input yields all that
// precedes the damage, and then an error.
func (f *File) Read(p []byte) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	n, err := f.content.Read(p)
	return n, causeOr(f.ctx, err)
}

// String returns the names in braces, as in "{in.zip}{logs/a.log}".
func (f *File) String() string {
	var text strings.Builder
	for _, name := range f.Names {
		if name != "" {
			text.WriteString("{" + name + "}")
		}
	}
	return text.String()
}

// Walk yields each [File] in r, in order, under the default limits. Input in no
// known format is one File. An error comes with a File that names the member
// or archive at fault, and the walk goes on with whatever can still be reached.
// If ctx ends, so does the walk, and its last error is the context's.
//
// If r is a regular [os.File] at its start, archives are read from it in place.
// Otherwise those that need random access are copied aside.
func Walk(ctx context.Context, r io.Reader) iter.Seq2[*File, error] {
	src := Source{Reader: r}
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			src.Name = file.Name()
			if pos, err := file.Seek(0, io.SeekCurrent); err == nil && pos == 0 {
				src.At, src.Size = file, info.Size()
			}
		}
	}
	u, _ := New(Options{}) // the defaults are sound
	return u.Walk(ctx, src)
}

// Walk is the function [Walk] under the limits of u, and for any Source.
func (u *Unpacker) Walk(ctx context.Context, src Source) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		walk(File{ctx: ctx}, func() (*Content, error) { return u.Open(src) }, yield)
	}
}

// walk yields what open leads to, and reports whether to go on.
func walk(place File, open func() (*Content, error), yield func(*File, error) bool) bool {
	fail := func(err error) bool {
		failed := place
		failed.err = causeOr(place.ctx, err)
		return yield(&failed, failed.err) && place.ctx.Err() == nil
	}
	if err := place.ctx.Err(); err != nil {
		return fail(err)
	}
	content, err := open()
	if err != nil {
		return fail(err)
	}
	defer content.scope.close()
	defer context.AfterFunc(place.ctx, content.scope.close)()
	place.Formats = slices.Concat(place.Formats, content.formats)
	if !content.IsArchive() {
		place.content = content
		return yield(&place, nil)
	}
	for member, err := range content.Members() {
		if err != nil {
			return fail(err)
		}
		inner := place
		inner.Names = append(slices.Clip(place.Names), member.Name)
		if !walk(inner, member.Open, yield) {
			return false
		}
	}
	return true
}

// causeOr returns why ctx ended, if that is what err comes from.
func causeOr(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
