package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
)

const actionAward action = "award" // a player has won goods in a lucky draw

type goodsRequest struct {
	Action   action `json:"action"`
	ReqID    string `json:"req_id"`
	Player   string `json:"merchant_uid"`
	Code     string `json:"code"`
	Quantity int64  `json:"quantity"`
}

// serveAward notes goods once for their req_id. A real site would ship them from that row.
func (m *Merchant) serveAward(w http.ResponseWriter, r *http.Request) error {
	req, err := readSigned[goodsRequest](m, r)
	if err != nil {
		return err
	}
	if req.Action != actionAward {
		return badRequest(fmt.Sprintf("action must be %q on this route", actionAward))
	}
	err = cmp.Or(checkID("req_id", req.ReqID, maxReqIDChars), checkID("merchant_uid", req.Player, maxPlayerChars), checkID("code", req.Code, 32))
	if err != nil {
		return err
	}
	_, err = m.db.ExecContext(r.Context(), `INSERT INTO goods (req_id, player, code, quantity) VALUES (?, ?, ?, ?)`, req.ReqID, req.Player, req.Code, req.Quantity)
	if isDuplicateKey(err) {
		var same bool
		err = m.db.QueryRowContext(r.Context(), `SELECT (player, code, quantity) = (?, ?, ?) FROM goods WHERE req_id = ?`,
			req.Player, req.Code, req.Quantity, req.ReqID).Scan(&same)
		if err == nil && !same {
			return errConflict
		}
	}
	if err != nil {
		return fmt.Errorf("note goods %s: %w", req.ReqID, err)
	}
	writeJSON(w, http.StatusOK, walletAnswer{ReqID: req.ReqID, Status: statusDone})
	return nil
}
