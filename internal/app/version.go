package app

import (
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/buildinfo"
	"github.com/slotd/slotd/schema"
)

// Version describes this binary.
func Version() buildinfo.Info {
	return buildinfo.Read(schema.Version(), buildinfo.Formats{Game: engine.Version, ProvablyFair: fair.Version})
}
