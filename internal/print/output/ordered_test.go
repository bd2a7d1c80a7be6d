package output

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

// runTasks runs work on the numbers below n, with both streams going to one buffer.
func runTasks(threads, n int, work func(int, Writer) error) (string, error) {
	var both bytes.Buffer
	out := NewStreams(&both, &both, false)
	err := errors.Join(Ordered(out, threads, counter(n), same(work)), out.Flush())
	return both.String(), err
}

func counter(n int) func() (int, bool) {
	i := -1
	return func() (int, bool) {
		i++
		return i, i < n
	}
}

func same(work func(int, Writer) error) func() func(int, Writer) error {
	return func() func(int, Writer) error { return work }
}

// chatter makes calls of every kind, the same for the same task.
func chatter(task int, out Writer) (err error) {
	random := rand.New(rand.NewPCG(1, uint64(task)))
	for i := range random.IntN(6) {
		text := fmt.Sprintf("%d.%d ", task, i)
		switch random.IntN(11) {
		case 0:
			out.Message(text)
		case 1:
			err = errors.Join(err, out.Group([]byte("--")))
		case 2:
			err = errors.Join(err, out.Flush())
		case 3:
			err = errors.Join(err, out.Lead())
		case 4:
			runtime.Gosched()
		case 5, 6, 7:
			empty, failed := out.Send(append(NewBuffer(), strings.Repeat(text, random.IntN(BufferSize/len(text)))...))
			Recycle(append(empty, "spoilt"...))
			err = errors.Join(err, failed)
		default:
			err = errors.Join(err, out.Write([]byte(text)))
		}
	}
	return err
}

func TestOutputDoesNotDependOnThreads(t *testing.T) {
	outputs := map[string]bool{}
	for _, threads := range []int{1, 2, 3, 16} {
		got, err := runTasks(threads, 3*maxAhead, func(task int, out Writer) error {
			if task%100 == 0 { // an archive among files
				return Ordered(out, threads, counter(20), same(chatter))
			}
			return chatter(task, out)
		})
		outputs[got] = true
		if err != nil || got == "" || len(outputs) > 1 {
			t.Fatalf("%d threads: %d bytes, %d different outputs, error %v", threads, len(got), len(outputs), err)
		}
	}
}

func TestNoTasks(t *testing.T) {
	if got, err := runTasks(4, 0, chatter); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFirstErrorInOrderEndsTheSequence(t *testing.T) {
	laterFailed, never := make(chan struct{}), make(chan struct{})
	defer close(never)
	got, err := runTasks(4, 100, func(task int, out Writer) error {
		_ = out.Write(fmt.Append(nil, task))
		switch {
		case task == 1:
			<-laterFailed
			return ErrStop
		case task == 2:
			close(laterFailed)
			return errors.New("too late to count")
		case task > 2:
			<-never // the sequence must not wait for these
		}
		return nil
	})
	if got != "01" || !errors.Is(err, ErrStop) {
		t.Errorf("got %q, %v", got, err)
	}
}

// settle waits until n reaches want, and gives it every chance to go further.
func settle(n *atomic.Int64, want int64) int64 {
	for n.Load() < want {
		runtime.Gosched()
	}
	for range 1000 {
		runtime.Gosched()
	}
	return n.Load()
}

func TestWaitingOutputIsBounded(t *testing.T) {
	const size, writes = 64 << 10, 50
	var held atomic.Int64
	got, err := runTasks(4, 4, func(task int, out Writer) (err error) {
		if task == 0 {
			if n := settle(&held, maxWaiting); n > maxWaiting {
				t.Errorf("%d bytes wait", n)
			}
			return nil
		}
		for i := 0; i < writes && err == nil; i++ {
			err = out.Write(make([]byte, size))
			held.Add(size)
		}
		return err
	})
	if len(got) != 3*writes*size || err != nil {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestShortSendsShareTheBuffersThatWait(t *testing.T) {
	const sends = maxWaiting / 2 / worthKeeping
	var both bytes.Buffer
	var q Sequence
	q.Reset(NewStreams(&both, &both, true))
	first, second := q.Open(), q.Open()
	buffer := NewBuffer()
	for range sends {
		if q.waiting+bufferCap > maxWaiting {
			t.Fatal("half of what may wait has used up all the room")
		}
		buffer, _ = second.Send(buffer[:worthKeeping])
	}
	if err := errors.Join(second.Close(nil), first.Close(nil)); err != nil || both.Len() != sends*worthKeeping {
		t.Errorf("got %d bytes, %v", both.Len(), err)
	}
}

func TestTasksAheadAreBounded(t *testing.T) {
	var started atomic.Int64
	_, err := runTasks(4, 2*maxAhead, func(task int, _ Writer) error {
		if started.Add(1); task == 0 && settle(&started, maxAhead) > maxAhead {
			t.Errorf("%d tasks started", started.Load())
		}
		return nil
	})
	if started.Load() != 2*maxAhead || err != nil {
		t.Errorf("ran %d tasks, %v", started.Load(), err)
	}
}

var errFull = errors.New("full")

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestFailedWriteEndsEverything(t *testing.T) {
	var disk fullDisk
	var messages strings.Builder
	out := NewStreams(&disk, &messages, true)
	err := Ordered(out, 4, func() (int, bool) { return 0, true }, same(func(_ int, out Writer) error { return out.Write([]byte("x")) }))
	out.Message("unheard")
	if !errors.Is(err, errFull) || !errors.Is(out.Flush(), errFull) || disk.writes != 1 || messages.Len() > 0 {
		t.Errorf("error %v after %d writes; messages %q", err, disk.writes, &messages)
	}
}

func TestStreamsKeepMessagesInPlace(t *testing.T) {
	got, err := runTasks(1, 2, func(task int, out Writer) error {
		defer out.Message("!")
		return errors.Join(out.Group([]byte("--")), out.Write(fmt.Append(nil, task)))
	})
	if got != "0!\n--1!\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
