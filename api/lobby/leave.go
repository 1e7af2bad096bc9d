package lobby

import (
	"context"
	"net/http"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
)

// maxClientLength is far above the length of Centrifugo's ids.
const maxClientLength = 64

type leaveRequest struct {
	Client ids.Client `json:"client"`
}

type leaveResponse struct {
	Left bool `json:"left"`
}

// leave takes a token that has expired or was revoked too, since a connection outlasts its token. It does not
// wait among the actions: a rush for a prize must not keep anybody's money.
func (l *Lobby) leave(r *http.Request) (leaveResponse, error) {
	body, err := api.ReadBody(r, maxActionBytes)
	if err != nil {
		return leaveResponse{}, err
	}
	return authenticate(l, func(ctx context.Context, call playerCall) (out leaveResponse, err error) {
		in, err := wire.Decode[leaveRequest](body)
		if err == nil {
			err = wire.CheckLength("client", string(in.Client), 1, maxClientLength)
		}
		if err != nil {
			return out, api.BadRequest(err)
		}
		out.Left, err = l.Cashier.Leave(ctx, call.Player, in.Client, l.Dispatcher)
		return out, err
	})(r)
}
