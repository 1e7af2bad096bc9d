package schema

import (
	"fmt"
	"slices"

	"github.com/pressly/goose/v3"
)

// Version returns the number of the newest migration, which is the oldest schema that this binary can run on.
func Version() int64 { return slices.Max(Versions()) }

// Versions returns the number of each migration, in order.
func Versions() []int64 {
	files, err := migrations.ReadDir(".")
	if err != nil {
		panic(fmt.Errorf("list the embedded migrations: %w", err))
	}
	versions := make([]int64, len(files))
	for i, file := range files {
		if versions[i], err = goose.NumericComponent(file.Name()); err != nil {
			panic(fmt.Errorf("number a migration: %w", err))
		}
	}
	return versions
}
