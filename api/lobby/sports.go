package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/web"
)

// mountSports adds the book's routes: the provider's, the merchant's, and then the player's.
func (l *Lobby) mountSports(public gin.IRoutes) {
	public.POST("/sports/feed", respond(l, l.sportsFeed))

	merchantAPI(l, public, "sports_terms", l.sportsTerms)
	merchantAPI(l, public, "bet_feed", feed(l.Bets.Feed))

	public.GET("/sports", gin.WrapF(l.Site.Page(web.Sports, "connect-src 'self' "+origin(l.WSURL))))
	public.GET("/sports/rules", forPlayer(l, l.sportsRules))
	public.GET("/sports/events", forLiveToken(l, l.sportsEvents))
	public.GET("/sports/event", forLiveToken(l, l.sportsEvent))
	public.GET("/sports/prices", forLiveToken(l, l.sportsPrices))
	public.GET("/sports/account", forLiveToken(l, l.sportsAccount))
	public.GET("/sports/bets", forLiveToken(l, l.playerBets))
	public.POST("/sports/bets", forRequest(l, l.placeBet))
}

func (l *Lobby) sportsFeed(r *http.Request) (offer.Receipt, error) {
	if len(l.FeedSecrets) == 0 {
		return offer.Receipt{}, refusal.NotFound.Errorf("this deployment takes no odds feed, since SLOTD_SPORTS_FEED_SECRET is not set")
	}
	body, err := api.ReadBody(r, uof.MaxBytes)
	if err != nil {
		return offer.Receipt{}, err
	}
	if err := l.FeedSecrets.Verify(r.Header, body); err != nil {
		return offer.Receipt{}, badSignature(err.Error())
	}
	return l.Offer.Receive(r.Context(), body)
}

// termsRequest changes the fields that it has, and with none only reads. Who accepts bets is for staff to set.
type termsRequest struct {
	Enabled    *bool           `json:"enabled"`
	DebtPolicy *bet.DebtPolicy `json:"debtPolicy"`
	Reason     string          `json:"reason"`
}

func (l *Lobby) sportsTerms(ctx context.Context, caller catalog.Merchant, r termsRequest) (bet.Terms, error) {
	if r.Enabled == nil && r.DebtPolicy == nil {
		return l.Bets.Terms(ctx, caller.ID)
	}
	return l.Bets.EditTerms(ctx, byMerchant(caller, r.Reason), caller.ID, func(t *bet.Terms) error {
		t.Enabled, t.DebtPolicy = *cmp.Or(r.Enabled, &t.Enabled), *cmp.Or(r.DebtPolicy, &t.DebtPolicy)
		return nil
	})
}

type sportsRulesResponse struct {
	bet.Rules
	pageSetup
}

// sportsRules is all that the page needs before it connects. As /rules does, it answers a token that has ended.
func (l *Lobby) sportsRules(ctx context.Context, call playerCall) (sportsRulesResponse, error) {
	rules, err := l.Bets.Rules(ctx, call.Player)
	if err != nil {
		return sportsRulesResponse{}, err
	}
	setup, err := l.pageSetup(ctx, call)
	return sportsRulesResponse{rules, setup}, err
}

// lang returns the language in which a player wants names.
func (call playerCall) lang() string {
	if lang := call.query.Get("lang"); slices.Contains(offer.Languages, lang) {
		return lang
	}
	return uof.DefaultLang
}

// mayBrowse keeps the odds from a frozen player, and from one whose merchant has no book. Their own bets they may always read.
func (l *Lobby) mayBrowse(ctx context.Context, call playerCall) (bool, error) {
	terms, err := l.Bets.Terms(ctx, call.Merchant)
	return terms.Enabled && !call.frozen(), err
}

type eventsResponse struct {
	Events []offer.ShownEvent `json:"events"`
}

func (l *Lobby) sportsEvents(ctx context.Context, call playerCall) (r eventsResponse, _ error) {
	may, err := l.mayBrowse(ctx, call)
	if may {
		r.Events, err = l.Offer.ShownEvents(ctx, call.lang())
	}
	return r, err
}

func (l *Lobby) sportsEvent(ctx context.Context, call playerCall) (offer.ShownEvent, error) {
	id, ok := ids.Parse[offer.EventID](call.query.Get("id"))
	if !ok {
		return offer.ShownEvent{}, api.BadRequest(errors.New("id must be a positive integer"))
	}
	if may, err := l.mayBrowse(ctx, call); !may {
		return offer.ShownEvent{}, cmp.Or(err, refusal.NotFound.Errorf("event %d was not found", id))
	}
	return l.Offer.ShownEvent(ctx, id, call.lang())
}

type pricesResponse struct {
	Prices []offer.Price `json:"prices"`
}

func (l *Lobby) sportsPrices(ctx context.Context, call playerCall) (r pricesResponse, _ error) {
	var outcomes []offer.OutcomeID
	for text := range strings.SplitSeq(call.query.Get("outcomes"), ",") {
		id, ok := ids.Parse[offer.OutcomeID](text)
		if outcomes = append(outcomes, id); !ok || len(outcomes) > bet.MaxLegs {
			return r, api.BadRequest(fmt.Errorf("outcomes must be 1 to %d positive integers, with commas between", bet.MaxLegs))
		}
	}
	may, err := l.mayBrowse(ctx, call)
	if may {
		r.Prices, err = l.Offer.Prices(ctx, outcomes, call.lang())
	}
	return r, err
}

func (l *Lobby) sportsAccount(ctx context.Context, call playerCall) (bet.Account, error) {
	account, err := l.Bets.Account(ctx, call.Player)
	if err == nil && account.Seamless {
		account.Available, err = l.merchantBalance(ctx, call)
	}
	return account, err
}

func (l *Lobby) playerBets(ctx context.Context, call playerCall) (page bet.ViewPage, _ error) {
	before, err := privateID[int64](call, "before")
	if err != nil {
		return page, err
	}
	filter := bet.Filter{Open: call.query.Get("open") == "true", ReqID: wire.Clip(call.query.Get("reqId"), 255)}
	return l.Bets.OfPlayer(ctx, call.Player, filter, before, call.lang())
}

// placeBet leaves it to the book to refuse a frozen player, who must still get the answer to a slip that they sent before.
func (l *Lobby) placeBet(ctx context.Context, call playerCall, slip bet.Slip) (bet.Answer, error) {
	return l.Bets.Place(ctx, call.Player, call.LaunchReqID, slip, call.lang())
}
