package pre

import (
	"sync"
	"syscall"
	"time"
)

// endPatience is how long the commands get to tidy up before they are killed.
const endPatience = 500 * time.Millisecond

// A registry holds the commands that have not been seen to end.
type registry struct {
	mu       sync.Mutex
	commands map[*command]struct{}
}

// running is the process's, as signals are.
var running registry

func (r *registry) start(c *command) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := c.process.Start(); err != nil {
		return err
	}
	if r.commands == nil {
		r.commands = map[*command]struct{}{}
	}
	r.commands[c] = struct{}{}
	return nil
}

func (r *registry) remove(c *command) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.commands, c)
}

// EndAll ends every command, for a process that is about to die by a signal. From then on
// no command starts or reports its failure: those calls wait for good.
func EndAll() {
	running.mu.Lock()
	for c := range running.commands {
		c.signal(syscall.SIGTERM)
		go c.wait() //nolint:errcheck // only to learn that it has ended
	}
	deadline := time.Now().Add(endPatience)
	for c := range running.commands {
		select {
		case <-c.ended:
		case <-time.After(time.Until(deadline)):
			c.signal(syscall.SIGKILL)
		}
	}
}

// signal sends sig to a command that has not ended. After that its number may be another's.
func (c *command) signal(sig syscall.Signal) {
	select {
	case <-c.ended:
	default:
		_ = send(c.process, sig) // it may be ending just now
	}
}
