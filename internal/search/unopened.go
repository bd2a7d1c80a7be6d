package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/walk"
)

// Unopened says what is told of inputs that are known to hide text.
type Unopened struct {
	Silent     bool // there is no closing notice
	Strict     bool // each is an error instead
	SkipBinary bool // binary kinds are left out
	Decoded    bool // needles are sought as mail and RTF spell them, so those are left out
}

// unopenedTally counts the inputs for the closing notice.
type unopenedTally struct {
	mu     sync.Mutex
	counts [kindCount]int
	first  string
}

// tells reports whether an input of a kind is worth a word, given whether it has matched.
func (u *Unopened) tells(kind opaqueKind, found bool) bool {
	switch opaqueKinds[kind].advice {
	case usePre:
		return !u.SkipBinary || kind == officeDocument // -I does not keep its XML from being searched
	case useAlso:
		return !found && !u.Decoded
	}
	return kind != searchable
}

// noteDamage reports a fault in an archive. It is an error, unless a walk has
// opened the archive only in case it holds a member that is asked for.
func (w *worker) noteDamage(in *subject, err error) {
	isDamage := advice(err) == "" && !isUnreadable(err) && !errors.Is(err, input.ErrShrank)
	if in.incidental() && isDamage && !w.Unopened.Strict && !w.Unopened.Silent {
		w.noteUnopened(in, damagedArchive)
	} else {
		w.fail(in, err)
	}
}

func (in *subject) incidental() bool { return in.walked && in.choice == walk.OnlyMembers }

// noteUnopened records that in is of a kind that hides text, if it is.
func (r *run) noteUnopened(in *subject, kind opaqueKind) {
	switch {
	case !r.Unopened.tells(kind, in.found):
		return
	case r.Unopened.Strict:
		text := "not looked inside: " + opaqueKinds[kind].one
		if option := opaqueKinds[kind].advice; option != "" {
			text += "; try " + option
		}
		r.fail(in, errors.New(text))
		return
	case r.Unopened.Silent || r.NoMessages || r.Report == Quiet:
		return
	}
	t := &r.unopened
	t.mu.Lock()
	isFirst := t.first == ""
	t.mu.Unlock()
	// Only its turn tells whether it is the first, or whether an earlier member
	// has answered for the archive, so that one thread would not have come here.
	if (isFirst || in.total != nil) && in.out.Lead() != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[kind]++
	if t.first == "" {
		t.first = in.name
	}
}

// tellUnopened sends the closing notice, if there is anything to tell.
func (r *run) tellUnopened(out output.Writer) {
	t := &r.unopened
	t.mu.Lock()
	defer t.mu.Unlock()
	var kinds, options []string
	for kind, count := range t.counts {
		row := &opaqueKinds[kind]
		switch {
		case count == 1:
			kinds = append(kinds, "1 "+row.one)
		case count > 1:
			kinds = append(kinds, fmt.Sprintf("%d %s", count, row.many))
		}
		if count > 0 && row.advice != "" && !slices.Contains(options, row.advice) {
			options = append(options, row.advice)
		}
	}
	if len(kinds) == 0 {
		return
	}
	way := "list them with --strict"
	if len(options) > 0 {
		way = "try " + strings.Join(options, " or ") + ", or " + way
	}
	out.Message(fmt.Sprintf("%s: not looked inside: %s (the first is %s); %s", r.Program, strings.Join(kinds, ", "), print.Escape(t.first), way))
}
