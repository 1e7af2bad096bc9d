// Package refusal marks the errors that are the caller's to mend. After one,
// nothing has changed, and its text is safe to show.
package refusal

import "fmt"

// Kind says what sort of fault it is.
type Kind int

// The kinds.
const (
	Invalid         Kind = iota // The request makes no sense.
	NotFound                    // It names something that does not exist.
	Conflict                    // It does not fit how things stand.
	Forbidden                   // This caller may not.
	Unauthenticated             // The caller has not shown who they are.
	TooMany                     // The caller must wait.
	Closed                      // What it takes part in has not begun, or is over.
	NoSuchBoard                 // It names a board that does not exist.
)

// Error is a refusal.
type Error struct {
	Kind  Kind
	cause error
}

func (e Error) Error() string { return e.cause.Error() }

func (e Error) Unwrap() error { return e.cause }

// Wrap makes a refusal of an error, and nil of nil.
func (k Kind) Wrap(cause error) error {
	if cause == nil {
		return nil
	}
	return Error{k, cause}
}

// Errorf makes a refusal as fmt.Errorf makes an error.
func (k Kind) Errorf(format string, args ...any) error { return Error{k, fmt.Errorf(format, args...)} }
