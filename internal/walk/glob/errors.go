package glob

import (
	"errors"
	"fmt"
)

// ErrEmpty is the error of a pattern that no name could match.
var ErrEmpty = errors.New("it names nothing")

// A mistake has two wordings, since the programs that run ripgrep parse its messages.
type mistake struct{ ours, ripgreps string }

func (m *mistake) Error() string { return m.ours }

var (
	errOpenBracket = &mistake{"[ is never closed", "unclosed character class; missing ']'"}
	errOpenBrace   = &mistake{"{ is never closed", "unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)"}
	errStrayBrace  = &mistake{"} closes nothing", "unopened alternate group; missing '{' (maybe escape '}' with '[}]'?)"}
	errBackslash   = &mistake{`it ends with \`, `dangling '\'`}
)

func backwards(lo, hi rune) error {
	return &mistake{"a range runs backwards", fmt.Sprintf("invalid range; '%c' > '%c'", lo, hi)}
}

// An Error is a malformed pattern, as its user wrote it.
type Error struct {
	Syntax  Syntax
	Pattern string
	Err     error
}

func (e *Error) Error() string {
	if !e.Syntax.IsRipgrep() {
		return fmt.Sprintf("invalid glob '%s': %v", e.Pattern, e.Err)
	}
	cause := e.Err.Error()
	if m, ok := errors.AsType[*mistake](e.Err); ok {
		cause = m.ripgreps
	}
	return fmt.Sprintf("error parsing glob '%s': %s", e.Pattern, cause)
}

func (e *Error) Unwrap() error { return e.Err }
