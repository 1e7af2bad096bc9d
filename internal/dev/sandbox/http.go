package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"unicode/utf8"
)

const (
	maxBodyBytes   = 16 << 10
	maxPlayerChars = 64
	maxReqIDChars  = 128
)

// refusal is an error that the caller may be told about.
type refusal struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *refusal) Error() string { return r.Message }

func badRequest(message string) error {
	return &refusal{http.StatusBadRequest, "bad_request", message}
}

// endpoint is a handler that leaves its errors to handle.
type endpoint func(http.ResponseWriter, *http.Request) error

// handle answers 500 to any error but a refusal. It never says "rejected" for
// one: a commit whose reply was lost may have moved the money, and on a 500 the
// platform asks again.
func (m *Merchant) handle(serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		refused, ok := errors.AsType[*refusal](err)
		if !ok {
			m.log.ErrorContext(r.Context(), "sandbox request failed", "path", r.URL.Path, "error", err)
			refused = &refusal{http.StatusInternalServerError, "internal", "something failed; try again"}
		}
		writeJSON(w, refused.status, map[string]*refusal{"error": refused})
	}
}

func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message := fmt.Sprintf("the body is over %d bytes", maxBodyBytes)
		return nil, &refusal{http.StatusRequestEntityTooLarge, "too_large", message}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, &refusal{http.StatusRequestTimeout, "too_slow", "the body arrived too slowly"}
	}
	if err != nil {
		return nil, badRequest("read the body: " + err.Error())
	}
	return body, nil
}

func parseJSON[T any](body []byte) (value T, err error) {
	// The decoder would turn every bad byte into U+FFFD, and two ids into one.
	if !utf8.Valid(body) {
		return value, badRequest("the body is not UTF-8")
	}
	if err := json.Unmarshal(body, &value); err != nil {
		return value, badRequest(err.Error())
	}
	return value, nil
}

func readJSON[T any](r *http.Request) (value T, err error) {
	body, err := readBody(r)
	if err != nil {
		return value, err
	}
	return parseJSON[T](body)
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the caller has gone
}

func checkID(field, id string, maxChars int) error {
	if id == "" || !utf8.ValidString(id) || utf8.RuneCountInString(id) > maxChars {
		return badRequest(fmt.Sprintf("%s must be text of 1 to %d characters", field, maxChars))
	}
	return nil
}

func checkAmount(amount int64) error {
	if amount < 0 || amount > maxAmount {
		return badRequest(fmt.Sprintf("amount must be from 0 to %d", maxAmount))
	}
	return nil
}
