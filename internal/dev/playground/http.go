package playground

import (
	"errors"
	"net/http"
	"os"

	"github.com/go-json-experiment/json"
	"go.uber.org/zap"
)

const maxBodyBytes = 1 << 10

// refusal has the shape of the sandbox's errors, so the page reads both alike.
type refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, value) // It fails only if the caller has gone.
}

func refuse(w http.ResponseWriter, status int, code, message string) {
	writeJSON(w, status, map[string]refusal{"error": {code, message}})
}

// readSwitch reads the body that sets a switch, or else refuses it with the rule.
func readSwitch[T any](w http.ResponseWriter, r *http.Request, rule string, valid func(T) bool) (wanted T, ok bool) {
	switch err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxBodyBytes), &wanted); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		refuse(w, http.StatusRequestTimeout, "too_slow", "the body arrived too slowly")
	case err != nil || !valid(wanted):
		refuse(w, http.StatusBadRequest, "bad_request", rule)
	default:
		return wanted, true
	}
	return wanted, false
}

func (p *playground) fail(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil { // Closing the page cuts a poll short, which is no fault.
		p.Log.Error("playground request failed", zap.String("path", r.URL.Path), zap.Error(err))
	}
	refuse(w, http.StatusInternalServerError, "internal", "something failed; try again")
}
