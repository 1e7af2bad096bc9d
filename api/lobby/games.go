package lobby

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/web"
)

type listedGame struct {
	ID          ids.Game          `json:"gameId"`
	Name        string            `json:"name"`
	Orientation string            `json:"orientation"`
	BetLevels   []money.Amount    `json:"betLevels"`
	BetModes    []catalog.BetMode `json:"betModes,omitempty"`
	RTP         rtp               `json:"rtp"`
	Maintenance bool              `json:"maintenance"`
	catalog.Traits
	Jackpot    *listedJackpot       `json:"jackpot,omitzero"`
	Thumbnails map[web.Shape]string `json:"thumbnails"`
	DemoURL    string               `json:"demoUrl"`
}

type listedJackpot struct {
	Amount  money.Amount `json:"amount"`
	FullBet money.Amount `json:"fullBet,omitzero"`
}

type gamesResponse struct {
	units
	// Currencies are all of the merchant's, its first one first.
	Currencies []string     `json:"currencies"`
	Games      []listedGame `json:"games"`
	// Products are apart from the games, since they have no bet levels or RTP.
	Products []listedProduct `json:"products,omitzero"`
}

type listedProduct struct {
	ID   ids.Game `json:"gameId"`
	Name string   `json:"name"`
}

type gamesRequest struct {
	Currency string `json:"currency"`
}

func (l *Lobby) games(ctx context.Context, caller catalog.Merchant, r gamesRequest) (*gamesResponse, error) {
	currency, err := caller.ChooseCurrency(r.Currency)
	if err != nil {
		return nil, err
	}
	all, err := l.Catalog.GameIDs(ctx)
	if err != nil {
		return nil, err
	}
	response := &gamesResponse{Currencies: caller.Currencies()}
	if response.units, err = l.units(ctx, currency); err != nil {
		return nil, err
	}
	for _, p := range l.Joined.Products {
		offered, err := p.Offered(ctx, caller.ID)
		if err != nil {
			return nil, err
		}
		if offered {
			response.Products = append(response.Products, listedProduct{p.ID, p.Name})
			all = slices.DeleteFunc(all, func(game ids.Game) bool { return game == p.ID })
		}
	}
	var playable []*catalog.Settings
	for _, id := range all {
		s, err := l.Catalog.Settings(ctx, caller.ID, currency, id)
		if err != nil {
			return nil, err
		}
		if s.Listed && len(s.BetLevels) > 0 {
			playable = append(playable, s)
		}
	}
	response.Games, err = l.describeGames(ctx, caller.ID, playable)
	return response, err
}

func (l *Lobby) describeGames(ctx context.Context, merchant ids.Merchant, games []*catalog.Settings) (listed []listedGame, _ error) {
	pools, err := l.Catalog.Pools(ctx, games)
	if err != nil {
		return nil, err
	}
	for _, s := range games {
		g := listedGame{
			ID: s.ID, Name: s.Name, Orientation: s.Orientation, BetLevels: s.BetLevels, RTP: describeRTP(s), Maintenance: s.Maintenance,
			BetModes: s.BetModes(), Traits: s.Traits(), Thumbnails: map[web.Shape]string{},
		}
		if rule, has := s.Jackpot(); has {
			g.Jackpot = &listedJackpot{pools.Of(s.Pool).Amount(), money.Amount(rule.FullBet)}
		}
		for _, shape := range thumbnailShapes {
			g.Thumbnails[shape] = strings.TrimRight(l.PublicURL, "/") + thumbnailPath(s.ID, shape)
		}
		if g.DemoURL, err = l.Tokens.DemoLink(l.PublicURL, token.DemoClaims{Merchant: merchant, Game: s.ID, Currency: s.Currency.Code}); err != nil {
			return nil, err
		}
		listed = append(listed, g)
	}
	return listed, nil
}

var thumbnailShapes = []web.Shape{web.Square, web.Wide}

func thumbnailPath(game ids.Game, shape web.Shape) string {
	return fmt.Sprintf("/thumbnails/%s/%s.svg", game, shape)
}

// mountThumbnails serves them to anybody, since a lobby's visitors fetch them.
func (l *Lobby) mountThumbnails(public gin.IRoutes) {
	for _, shape := range thumbnailShapes {
		public.GET(thumbnailPath(":game", shape), func(c *gin.Context) {
			game := c.Param("game")
			if name, err := l.Catalog.ListedName(c.Request.Context(), ids.Game(game)); err != nil {
				api.FailWith(c, l.Log, err)
			} else {
				web.Thumbnail(c.Writer, shape, game, name)
			}
		})
	}
}
