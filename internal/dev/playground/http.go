package playground

import (
	"net/http"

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

func (p *playground) fail(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil { // Closing the page cuts a poll short, which is no fault.
		p.Log.Error("playground request failed", zap.String("path", r.URL.Path), zap.Error(err))
	}
	refuse(w, http.StatusInternalServerError, "internal", "something failed; try again")
}
