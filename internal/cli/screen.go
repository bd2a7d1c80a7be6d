package cli

import (
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/u16find/u16find/internal/input/replace"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/render/pre"
	"github.com/u16find/u16find/internal/search/progress"
)

// A screen is the output streams, set up for whichever of them is a terminal.
type screen struct {
	stdout, stderr io.Writer
	watched        bool // standard error is a terminal
	undo           []func()
}

// terminal reports whether w is a terminal, and whether that takes escape sequences.
func (sc *screen) terminal(p *Process, w io.Writer) (is, capable bool) {
	file, ok := w.(*os.File)
	if !ok || !isTerminal(file) {
		return false, false
	}
	restore, capable := enableEscapes(file, p.getenv("TERM"))
	sc.undo = append(sc.undo, restore)
	return true, capable
}

// openScreen looks at the streams and makes the settings that depend on them.
func (s *settings) openScreen(p *Process) *screen {
	c := &s.command
	sc := &screen{stdout: p.Stdout, stderr: p.Stderr}
	shown, colorable := sc.terminal(p, p.Stdout)
	if shown {
		c.Print.LineBuffered, c.Print.EscapeNames, c.Print.ToUTF8 = !s.blockBuffered, true, true
		c.Print.EscapeBinary = s.escapeBinary
	}
	colored := s.color == "always" || s.color == "auto" && colorable && p.getenv("NO_COLOR") == ""
	switch {
	case !colored || c.Print.JSON:
	case s.palette != nil:
		if c.Print.Palette, c.Print.Link = s.palette, s.link; s.link != nil {
			s.completeLink(p)
		}
	default:
		legacy := p.getenv("GREP_COLOR")
		var usesLegacy bool
		c.Print.Colors, usesLegacy = print.ParseColors(legacy, p.getenv("GREP_COLORS"))
		if usesLegacy {
			s.warnings = append(s.warnings, "GREP_COLOR='"+legacy+"' is deprecated; use GREP_COLORS='mt="+legacy+"'")
		}
	}
	var drawable bool
	sc.watched, drawable = sc.terminal(p, p.Stderr)
	// Results that go down a pipe may reach the screen by another program, at any moment.
	if drawable && !s.noProgress && (s.quiet || !isPipe(p.Stdout)) {
		c.Meter = progress.New(p.Stderr)
		sc.stderr = c.Meter.Guard(p.Stderr)
		if shown {
			sc.stdout = c.Meter.Guard(p.Stdout)
		}
		sc.undo = append(sc.undo, c.Meter.Stop)
	}
	if colored && shown || c.Meter != nil || c.Pre.Command != "" || s.isGiven("in-place") {
		sc.tidyOnInterrupt(colored && shown, s.replacer)
	}
	return sc
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func isPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// tidyPatience is ample for a terminal to take one write.
const tidyPatience = time.Second

// tidyOnInterrupt makes Ctrl-C leave neither colour nor progress on the terminal, no
// command of --pre running, and no draft beside a file.
func (sc *screen) tidyOnInterrupt(colored bool, replacer *replace.Replacer) {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	stdout, undo := &lockedWriter{w: sc.stdout}, sc.undo
	sc.stdout = stdout
	go func() {
		sig := <-signals
		replacer.Stop()
		pre.EndAll()
		// A terminal that takes no output must not keep the process alive.
		time.AfterFunc(tidyPatience, func() { dieBy(sig) })
		if colored {
			// The lock stays taken, so that the reset is the last thing written.
			stdout.mu.Lock()
			_, _ = io.WriteString(stdout.w, "\x1b[m\x1b[K")
		}
		(&screen{undo: undo}).close()
		dieBy(sig)
	}()
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

// close puts the terminal back as it was.
func (sc *screen) close() {
	for i := len(sc.undo) - 1; i >= 0; i-- {
		sc.undo[i]()
	}
}
