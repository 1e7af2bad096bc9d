//go:build js && wasm

// Command verifier is engine/fair for the verify page, built for WebAssembly. It sets the global slotdVerifier,
// whose functions each return JSON: an error, or the report so far. It does no I/O.
package main

import (
	"errors"
	"syscall/js"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
)

func main() {
	var v verifier
	js.Global().Set("slotdVerifier", js.ValueOf(map[string]any{
		"begin": v.export(func(args []js.Value) error { return v.begin(bytesOf(args[0]), bytesOf(args[1]), args[2].String()) }),
		"add":   v.export(func(args []js.Value) error { return v.add(bytesOf(args[0])) }),
	}))
	select {}
}

type verifier struct{ checker *fair.Checker }

// begin takes the two files of the math, and fair.Notes as JSON.
func (v *verifier) begin(paytable, strips []byte, notesJSON string) error {
	v.checker = nil
	var notes fair.Notes
	if err := json.Unmarshal([]byte(notesJSON), &notes); err != nil {
		return err
	}
	game, err := engine.Load(paytable, strips)
	if err == nil {
		v.checker = fair.NewChecker(game, notes)
	}
	return err
}

// add takes a record's file.
func (v *verifier) add(file []byte) error {
	if v.checker == nil {
		return errors.New("no check has begun")
	}
	record, err := fair.ReadRecord(file)
	if err != nil {
		return err
	}
	return v.checker.Add(record)
}

func (v *verifier) export(do func([]js.Value) error) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		var answer struct {
			Error  string       `json:"error,omitzero"`
			Report *fair.Report `json:"report,omitzero"`
		}
		if err := do(args); err != nil {
			answer.Error = err.Error()
		} else {
			answer.Report = new(v.checker.Report())
		}
		text, err := json.Marshal(answer)
		if err != nil {
			return `{"error": "the files are not valid UTF-8"}`
		}
		return string(text)
	})
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
