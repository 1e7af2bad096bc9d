package admin

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/workflows"
)

// maxMarketBytes has room for a market with all the outcomes that staff may give one.
const maxMarketBytes = 256 << 10

func (a *Admin) sportsRoutes() []Route {
	return []Route{
		{get, "/sports", staff.Viewer, noBody(a.sports)},
		{patch, "/sports", staff.Admin, withBody(a.configureSports)},
		{get, "/merchants/:id/sports", staff.Viewer, noBody(a.sportsTerms)},
		{patch, "/merchants/:id/sports", staff.Admin, withBody(a.editSportsTerms)},
		{get, "/players/:id/sports", staff.Viewer, noBody(a.sportsAccount)},

		{get, "/events", staff.Viewer, noBody(a.events)},
		{post, "/events", staff.Operator, withBody(a.addEvent)},
		{get, "/events/:id", staff.Viewer, noBody(a.event)},
		{post, "/events/:id/start", staff.Operator, withBody(a.reschedule)},
		{post, "/events/:id/markets", staff.Operator, withBodyUpTo(maxMarketBytes, a.openMarket)},
		{get, "/events/:id/messages", staff.Viewer, noBody(a.messages)},
		{get, "/messages/:id", staff.Viewer, a.messageBody},
		{get, "/markets/:id/stakes", staff.Viewer, noBody(a.stakes)},
		{post, "/markets/:id/trade", staff.Operator, withBodyUpTo(maxMarketBytes, a.trade)},
		{post, "/markets/:id/limit", staff.Admin, withBody(a.setLimit)},
		{post, "/markets/:id/result", staff.Operator, withBodyUpTo(maxMarketBytes, a.resultMarket)},

		{get, "/bets", staff.Viewer, noBody(a.bets)},
		{get, "/late_bets", staff.Viewer, noBody(a.lateBets)},
		{get, "/bets/:id", staff.Viewer, noBody(a.bet)},
		{post, "/bets/:id/retry", staff.Operator, withBody(a.retryBet)},
		{post, "/bets/:id/resolve", staff.Operator, withBody(a.resolveBet)},
		{post, "/bets/:id/debt", staff.Operator, withBody(a.clearDebt)},
	}
}

type sportsResponse struct {
	Settings offer.Settings `json:"settings"`
	// HasProvider says that tickets have somewhere to go.
	HasProvider bool              `json:"hasProvider"`
	Producers   []offer.Producer  `json:"producers"`
	Disputes    []offer.Dispute   `json:"disputes"`
	Liabilities []offer.Liability `json:"liabilities"`
}

func (a *Admin) sports(ctx context.Context, _ call) (r sportsResponse, err error) {
	r.HasProvider = a.Bets.Provider.URL != ""
	if r.Settings, err = offer.ReadSettings(ctx, a.Offer.DB); err != nil {
		return r, err
	}
	if r.Producers, err = a.Offer.Producers(ctx); err != nil {
		return r, err
	}
	if r.Disputes, err = a.Offer.Disputes(ctx); err != nil {
		return r, err
	}
	r.Liabilities, err = a.Offer.LargestLiabilities(ctx)
	return r, err
}

func (a *Admin) configureSports(ctx context.Context, c call, e edit) (done, error) {
	return done{}, a.Offer.Configure(ctx, c.author(e.withReason), apply[offer.Settings](e))
}

func (a *Admin) sportsTerms(ctx context.Context, c call) (bet.Terms, error) {
	return a.Bets.Terms(ctx, id[ids.Merchant](c))
}

func (a *Admin) editSportsTerms(ctx context.Context, c call, e edit) (bet.Terms, error) {
	by := c.author(e.withReason)
	if err := by.Check(); err != nil {
		return bet.Terms{}, err
	}
	return a.Bets.EditTerms(ctx, by, id[ids.Merchant](c), apply[bet.Terms](e))
}

// queryText is safe to hand to MySQL, whatever was sent.
func queryText(c call, name string) string { return wire.Clip(c.Query(name), 255) }

func (a *Admin) events(ctx context.Context, c call) (page offer.EventPage, _ error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Offer.Events(ctx, offer.EventFilter{Shown: c.Query("shown") == "true", FeedID: queryText(c, "feedId")}, start)
}

type eventResponse struct {
	offer.EventBook
	// WorkflowURL is there while its bets are being settled, if the Temporal UI's address is known.
	WorkflowURL string `json:"workflowUrl,omitzero"`
	// Requests wait for a second person.
	Requests []office.Request `json:"requests"`
}

func (a *Admin) event(ctx context.Context, c call) (r eventResponse, err error) {
	if r.EventBook, err = a.Offer.Event(ctx, id[offer.EventID](c)); err != nil {
		return r, err
	}
	if r.Settling {
		r.WorkflowURL = a.WorkflowURL(workflows.SettleEventID(r.ID))
	}
	waiting, err := a.waitingRequests(ctx)
	r.Requests = waiting[subject{Event: r.ID}]
	return r, err
}

// subject is the event or the bet that a request's details name.
type subject struct {
	Event offer.EventID `json:"eventId"`
	Bet   bet.ID        `json:"betId"`
}

// waitingRequests returns all that wait for a second person. They are few, since people make them one by one.
func (a *Admin) waitingRequests(ctx context.Context) (map[subject][]office.Request, error) {
	waiting := map[subject][]office.Request{}
	for start := int64(0); ; {
		page, err := a.Office.Requests(ctx, true, start)
		if err != nil {
			return nil, err
		}
		for _, r := range page.Items {
			var about subject
			if err := json.Unmarshal(r.Details, &about); err != nil {
				return nil, fmt.Errorf("read the details of request %d: %w", r.ID, err)
			}
			waiting[about] = append(waiting[about], r)
		}
		if start = page.Next; start == 0 {
			return waiting, nil
		}
	}
}

type eventRequest struct {
	withKey
	offer.NewEvent
}

type addedEvent struct {
	ID offer.EventID `json:"eventId"`
}

func (a *Admin) addEvent(ctx context.Context, c call, r eventRequest) (added addedEvent, err error) {
	added.ID, err = a.Offer.AddEvent(ctx, c.author(r.withReason), r.Key, r.NewEvent)
	return added, err
}

type startRequest struct {
	withReason
	StartsAt time.Time `json:"startsAt"`
}

func (a *Admin) reschedule(ctx context.Context, c call, r startRequest) (done, error) {
	return done{}, a.Offer.Reschedule(ctx, c.author(r.withReason), id[offer.EventID](c), r.StartsAt)
}

type marketRequest struct {
	withKey
	offer.NewMarket
}

func (a *Admin) openMarket(ctx context.Context, c call, r marketRequest) (done, error) {
	return done{}, a.Offer.OpenMarket(ctx, c.author(r.withReason), r.Key, id[offer.EventID](c), r.NewMarket)
}

func (a *Admin) messages(ctx context.Context, c call) (page offer.MessagePage, _ error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	event := id[offer.EventID](c)
	if err := a.Offer.CheckEvent(ctx, event); err != nil {
		return page, err
	}
	return a.Offer.Messages(ctx, event, start)
}

// messageBody is a download, so that no browser runs what a feed has sent.
func (a *Admin) messageBody(ctx context.Context, c call) error {
	message := id[offer.MessageID](c)
	body, err := a.Offer.Body(ctx, message)
	if err != nil {
		return err
	}
	c.Header("Content-Disposition", fmt.Sprintf(`attachment; filename="message-%d.txt"`, message))
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Cache-Control", "no-store")
	c.Data(http.StatusOK, "text/plain", body)
	return nil
}

func (a *Admin) stakes(ctx context.Context, c call) ([]offer.Stakes, error) {
	return a.Offer.Stakes(ctx, id[offer.MarketID](c))
}

type tradeRequest struct {
	withReason
	offer.Trade
}

func (a *Admin) trade(ctx context.Context, c call, r tradeRequest) (done, error) {
	return done{}, a.Offer.Trade(ctx, c.author(r.withReason), id[offer.MarketID](c), r.Trade)
}

type limitRequest struct {
	withReason
	Limit *money.Amount `json:"limit"`
}

func (a *Admin) setLimit(ctx context.Context, c call, r limitRequest) (done, error) {
	return done{}, a.Offer.SetLimit(ctx, c.author(r.withReason), id[offer.MarketID](c), r.Limit)
}

type resultRequest struct {
	withKey
	offer.Verdict
}

func (a *Admin) resultMarket(ctx context.Context, c call, r resultRequest) (office.Request, error) {
	resulting, err := a.Offer.Resulting(ctx, id[offer.MarketID](c), r.Verdict)
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, resulting)
}
