package wire

import (
	"errors"
	"fmt"
)

// Fault says what is wrong with one field, in parts that a form can put into its own words and units.
type Fault struct {
	// Field is its path in the request, such as awards.2.weight.
	Field string `json:"field"`
	// Problem is a clause that names neither the field nor a number in the field's unit. It is empty if the bounds say all.
	Problem string `json:"problem,omitzero"`
	// Least and Most bound the values that would do.
	Least *int64 `json:"least,omitzero"`
	Most  *int64 `json:"most,omitzero"`
}

// faultError leaves its cause's text as it is, which is for those who speak the API's names.
type faultError struct {
	fault Fault
	cause error
}

func (e faultError) Error() string { return e.cause.Error() }

func (e faultError) Unwrap() error { return e.cause }

// Wrap attaches the fault to an error. It makes nil of nil.
func (f Fault) Wrap(cause error) error {
	if cause == nil {
		return nil
	}
	return faultError{f, cause}
}

// Errorf makes an error that has the fault.
func (f Fault) Errorf(format string, args ...any) error { return f.Wrap(fmt.Errorf(format, args...)) }

// FaultOf returns an error's fault. For one that has none, it returns its text as the problem of no field.
func FaultOf(err error) Fault {
	if e, ok := errors.AsType[faultError](err); ok {
		return e.fault
	}
	return Fault{Problem: err.Error()}
}

// At says which field an error is about, where its text does not, or does so in other words.
func At(field string, err error) error {
	if err == nil {
		return nil
	}
	f := FaultOf(err)
	f.Field = field
	return f.Wrap(err)
}

// Within puts the error of one part of a request, such as an item of a list, in its place.
func Within(place string, err error) error {
	if err == nil {
		return nil
	}
	f := FaultOf(err)
	if f.Field == "" {
		f.Field = place
	} else {
		f.Field = place + "." + f.Field
	}
	return f.Errorf("%s: %w", place, err)
}

// CheckCount refuses a list with fewer than least or more than most of its things.
func CheckCount(field, things string, n, least, most int) error {
	return Fault{Field: field, Problem: fmt.Sprintf("there must be %d to %d, not %d", least, most, n)}.
		Wrap(CheckRange("the number of "+things, n, least, most))
}
