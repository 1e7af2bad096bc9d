package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/buildinfo"
)

func (a *Admin) version(context.Context, call) (buildinfo.Info, error) { return a.Version, nil }
