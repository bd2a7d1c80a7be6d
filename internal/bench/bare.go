package main

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/internal/source"
	"github.com/u16find/u16find/kernel"
)

// bareRead does the least that any search must: it gets a file as u16find does,
// and loads each byte once, on every core.
func bareRead(path string) error {
	var file source.File
	if err := file.Open(path); err != nil {
		return err
	}
	defer file.Close()
	in, _, err := file.Load(make([]byte, source.BufferSize), source.MapLarge, 0)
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
			for at := next.Add(stride) - stride; at < int64(len(in.Data)); at = next.Add(stride) - stride {
				kernel.Count(in.Data[at:min(at+stride, int64(len(in.Data)))], kernel.UTF8, '\n')
				if in.Progress != nil && releasing.TryLock() {
					in.Progress(max(at-2*stride*int64(threads), 0))
					releasing.Unlock()
				}
			}
		})
	}
	if workers.Wait(); in.Reader != nil {
		_, err = io.Copy(io.Discard, in.Reader)
	}
	return err
}
