package admin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

type object = apitest.Object

const walletURL = "https://wallet.example/wallet"

type shownSecrets struct {
	ID      ids.Merchant    `json:"id"`
	Request merchant.Secret `json:"requestSecret"`
	Wallet  merchant.Secret `json:"walletSecret"`
}

// office is the back office's API for one test.
type office struct {
	apitest.Platform
	t *testing.T
}

func newOffice(t *testing.T, settings ...string) office {
	return office{apitest.Serve(t, settings...), t}
}

func (o office) shared(role staff.Role) apitest.Staff {
	return apitest.SharedStaff(o.t, o.DB, o.AdminURL, role)
}

func (o office) logged() string {
	var text strings.Builder
	for _, line := range o.Logs.All() {
		fmt.Fprintln(&text, line.Message, line.ContextMap())
	}
	return text.String()
}
