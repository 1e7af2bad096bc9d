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

// lookupsPerSecond is how often MySQL is asked about one merchant's bad signatures, and about all unknown ids together.
const lookupsPerSecond = 50

// authenticator turns floods away from memory. It lets nobody in: what it passes is
// verified again against MySQL, so a rotation and a disabling take effect at once.
type authenticator struct {
	catalog *catalog.Catalog
	signers sync.Map // *signer by ids.Merchant, of merchants that exist.
	loading singleflight.Group
	lookups *throttle.Throttle[ids.Merchant]
}

// signer is what a server remembers of a merchant.
type signer struct {
	id       ids.Merchant
	secrets  atomic.Pointer[merchant.Secrets] // As of the latest read.
	launches chan struct{}                    // Holds one for each that is being served.
}

var errNoMerchant = badSignature("the " + merchantHeader + " header names no merchant")

// verifyCached returns the merchant whose signature a request has. Only then may it be charged to them.
func (g *authenticator) verifyCached(r *http.Request, body []byte) (*signer, error) {
	id, _ := ids.Parse[ids.Merchant](r.Header.Get(merchantHeader))
	c, err := g.find(r.Context(), id)
	if err != nil {
		return nil, err
	}
	err = c.secrets.Load().Verify(r.Header, body)
	if errors.Is(err, merchant.ErrBadSignature) && g.lookups.Allow(id, time.Now()) { // Its secret may be new.
		_, err = g.verify(r, body, c)
		return c, err
	}
	if err != nil {
		return nil, badSignature(err.Error())
	}
	return c, nil
}

// verify holds a request against the merchant as it is now.
func (g *authenticator) verify(r *http.Request, body []byte, c *signer) (catalog.Merchant, error) {
	m, err := g.read(r.Context(), c)
	if err != nil {
		return m, err
	}
	if err := m.RequestSecrets().Verify(r.Header, body); err != nil {
		return m, badSignature(err.Error())
	}
	return m, nil
}

func (g *authenticator) read(ctx context.Context, c *signer) (catalog.Merchant, error) {
	m, err := g.catalog.Merchant(ctx, c.id)
	if errors.Is(err, catalog.ErrNotFound) {
		return m, errNoMerchant
	}
	if err == nil {
		c.secrets.Store(new(m.RequestSecrets()))
	}
	return m, err
}

func (g *authenticator) find(ctx context.Context, id ids.Merchant) (*signer, error) {
	known, ok := g.signers.Load(id)
	if !ok {
		var err error
		// Those who share the read must not fail because the first of them hung up.
		known, err, _ = g.loading.Do(fmt.Sprint(id), func() (any, error) { return g.load(context.WithoutCancel(ctx), id) })
		if err != nil {
			return nil, err
		}
	}
	c, _ := known.(*signer)
	return c, nil
}

const loadTimeout = 10 * time.Second

// load reads a merchant for the first time. During a flood of unknown ids, one that is new waits catalog.SettingsLag at most.
func (g *authenticator) load(ctx context.Context, id ids.Merchant) (*signer, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	if !g.lookups.Allow(0, time.Now()) {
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
