package main

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/text"
)

// bareRead does the least that any search must: it gets a file as u16find does,
// and loads each byte once, on every core.
func bareRead(path string) error {
	var file input.File
	if err := file.Open(path); err != nil {
		return err
	}
	defer file.Close()
	in, _, err := file.Load(make([]byte, input.BufferSize), input.Plan{Mapping: input.MapLarge, HeadLen: 0})
	if err != nil {
		return err
	}
	const stride = 2 << 20
	var next atomic.Int64
	var releasing sync.Mutex
	var workers sync.WaitGroup
	threads := runtime.GOMAXPROCS(0)
	for range threads {
		workers.Go(func() {
			for at := next.Add(stride) - stride; at < int64(len(in.Bytes)); at = next.Add(stride) - stride {
				text.UTF8.Count(in.Bytes[at:min(at+stride, int64(len(in.Bytes)))], '\n')
				if in.Release != nil && releasing.TryLock() {
					in.Release(max(at-2*stride*int64(threads), 0))
					releasing.Unlock()
				}
			}
		})
	}
	workers.Wait()
	if in.Reader != nil {
		_, err = io.Copy(io.Discard, in.Reader)
	}
	return err
}
