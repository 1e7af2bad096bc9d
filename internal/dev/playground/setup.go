package playground

import (
	"context"
	"net/http"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// setup is what the page reads once.
type setup struct {
	Currency      string `json:"currency"`
	Decimals      int    `json:"decimals"`
	Games         []game `json:"games"`
	TemporalUIURL string `json:"temporalUiUrl,omitempty"`
}

type game struct {
	ID          ids.Game `json:"id"`
	Name        string   `json:"name"`
	Orientation string   `json:"orientation"`
}

func (p *playground) serveSetup(w http.ResponseWriter, r *http.Request) {
	games, err := p.listedGames(r.Context())
	if err != nil {
		p.fail(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, setup{Currency: p.Currency, Decimals: money.Decimals(p.Currency), Games: games, TemporalUIURL: p.Workflows.UIURL})
}

func (p *playground) listedGames(ctx context.Context) ([]game, error) {
	all, err := p.Catalog.GameIDs(ctx)
	if err != nil {
		return nil, err
	}
	var listed []game
	for _, id := range all {
		settings, err := p.Catalog.Settings(ctx, p.Merchant, "", id)
		if err != nil {
			return nil, err
		}
		if settings.Listed {
			listed = append(listed, game{ID: id, Name: settings.Name, Orientation: settings.Orientation})
		}
	}
	for _, product := range p.Products {
		offered, err := product.Offered(ctx, p.Merchant)
		if err != nil {
			return nil, err
		}
		if offered {
			listed = slices.DeleteFunc(listed, func(hidden game) bool { return hidden.ID == product.ID })
			listed = append(listed, game{ID: product.ID, Name: product.Name, Orientation: "any"})
		}
	}
	return listed, nil
}
