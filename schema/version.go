package schema

import (
	"fmt"

	"github.com/pressly/goose/v3"
)

// Version returns the number of the newest migration, which is the schema that this binary needs.
func Version() int64 {
	files, err := migrations.ReadDir(".")
	if err != nil {
		panic(fmt.Errorf("list the embedded migrations: %w", err))
	}
	version, err := goose.NumericComponent(files[len(files)-1].Name())
	if err != nil {
		panic(fmt.Errorf("number the newest migration: %w", err))
	}
	return version
}
