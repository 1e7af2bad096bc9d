package chaos

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
)

// rebateRate leaves a fraction on every bet.
const rebateRate money.Rate = 137

// operator is one of the staff, who gives players gifts and kicks them through the back office.
type operator struct {
	*run
	http *http.Client
	csrf string
	dice *rand.Rand
}

func (r *run) addOperator(ctx context.Context, name string) (*operator, error) {
	account, err := r.Run(ctx, "staff", "add", "--name", name, "--json")
	if err != nil {
		return nil, err
	}
	jar, err := cookiejar.New(nil)
	if err != nil {
		return nil, err
	}
	c := &operator{run: r, http: &http.Client{Jar: jar, Timeout: callTimeout}, dice: rand.New(rand.NewPCG(r.Seed, 0))}
	reply, err := c.call(ctx, http.MethodPost, "/login", string(account))
	if err != nil {
		return nil, err
	}
	var me struct {
		CSRF string `json:"csrf"`
	}
	err = json.Unmarshal(reply, &me)
	c.csrf = me.CSRF
	return c, err
}

func (c *operator) call(ctx context.Context, method, path, body string) ([]byte, error) {
	nodes := slices.DeleteFunc(slices.Clone(c.Nodes), func(n *cluster.Node) bool { return !slices.Contains(n.Roles, "admin") })
	address := nodes[rand.IntN(len(nodes))].Address("admin") // Not its dice, since faults call too.
	if address == "" {
		return nil, fmt.Errorf("%s: the node is down", path)
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+address+"/api"+path, bytes.NewBufferString(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-CSRF-Token", c.csrf)
	return send(c.http, request)
}

// work goes on until the shift ends. It sends a gift again until it is answered, even after that, and some twice anyway.
func (c *operator) work(ctx, shift context.Context) {
	for n := 0; sleep(shift, time.Second); n++ {
		p := c.players[c.dice.IntN(len(c.players))]
		path := fmt.Sprint("/players/", p.uid)
		if c.dice.IntN(5) == 0 {
			_, _ = c.call(ctx, http.MethodPost, path+"/kick", `{"reason": "chaos"}`) // Whether or not it lands, no money may be lost.
			continue
		}
		amount := money.Amount(1 + c.dice.IntN(100))
		gift := fmt.Sprintf(`{"key": "gift-%d", "reason": "chaos", "subject": "gift", "amount": %d}`, n, amount)
		p.gifts += amount
		c.retry(ctx, 1+c.dice.IntN(2), func() error {
			_, err := c.call(ctx, http.MethodPost, path+"/adjustments", gift)
			return err
		})
	}
}

func (r *run) uidOf(ctx context.Context, p *player) (ids.Player, error) {
	return db.One(ctx, r.DB, db.Value[ids.Player], `SELECT uid FROM player WHERE merchant_id = ? AND merchant_uid = ?`, p.merchant.ID, p.name)
}
