package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// doubtsPerSecond is how often MySQL is asked about one merchant's bad signatures, and about all unknown ids together.
const doubtsPerSecond = 50

// gate turns floods away from memory. It lets nobody in: what it passes is
// verified again against MySQL, so a rotation and a disabling take effect at once.
type gate struct {
	catalog *catalog.Catalog
	signers sync.Map // *signer by ids.Merchant, of merchants that exist.
	meeting singleflight.Group
	doubts  *throttle.Throttle[ids.Merchant]
}

// signer is what a server remembers of a merchant.
type signer struct {
	id       ids.Merchant
	secrets  atomic.Pointer[merchant.Secrets] // As of the latest read.
	launches chan struct{}                    // Holds one for each that is being served.
}

var errNoMerchant = badSignature("the " + merchantHeader + " header names no merchant")

// screen returns the merchant whose signature a request has. Only then may it be charged to them.
func (g *gate) screen(r *http.Request, body []byte) (*signer, error) {
	id, _ := ids.Parse[ids.Merchant](r.Header.Get(merchantHeader))
	c, err := g.find(r.Context(), id)
	if err != nil {
		return nil, err
	}
	err = c.secrets.Load().Verify(r.Header, body)
	if errors.Is(err, merchant.ErrBadSignature) && g.doubts.Allow(id, time.Now()) { // Its secret may be new.
		_, err = g.verify(r, body, c)
		return c, err
	}
	if err != nil {
		return nil, badSignature(err.Error())
	}
	return c, nil
}

// verify holds a request against the merchant as it is now.
func (g *gate) verify(r *http.Request, body []byte, c *signer) (catalog.Merchant, error) {
	m, err := g.read(r.Context(), c)
	if err != nil {
		return m, err
	}
	if err := m.RequestSecrets().Verify(r.Header, body); err != nil {
		return m, badSignature(err.Error())
	}
	return m, nil
}

func (g *gate) read(ctx context.Context, c *signer) (catalog.Merchant, error) {
	m, err := g.catalog.Merchant(ctx, c.id)
	if errors.Is(err, catalog.ErrNotFound) {
		return m, errNoMerchant
	}
	if err == nil {
		c.secrets.Store(new(m.RequestSecrets()))
	}
	return m, err
}

func (g *gate) find(ctx context.Context, id ids.Merchant) (*signer, error) {
	known, ok := g.signers.Load(id)
	if !ok {
		var err error
		// Those who share the read must not fail because the first of them hung up.
		known, err, _ = g.meeting.Do(fmt.Sprint(id), func() (any, error) { return g.meet(context.WithoutCancel(ctx), id) })
		if err != nil {
			return nil, err
		}
	}
	c, _ := known.(*signer)
	return c, nil
}

const meetTimeout = 10 * time.Second

// meet reads a merchant for the first time. During a flood of unknown ids, one that is new waits catalog.SettingsLag at most.
func (g *gate) meet(ctx context.Context, id ids.Merchant) (*signer, error) {
	ctx, cancel := context.WithTimeout(ctx, meetTimeout)
	defer cancel()
	if !g.doubts.Allow(0, time.Now()) {
		if exists, err := g.catalog.HasMerchant(ctx, id); err != nil || !exists {
			return nil, cmp.Or[error](err, errNoMerchant)
		}
	}
	c := &signer{id: id, launches: make(chan struct{}, launchesAtOnce)}
	if _, err := g.read(ctx, c); err != nil {
		return nil, err
	}
	g.signers.Store(id, c)
	return c, nil
}
