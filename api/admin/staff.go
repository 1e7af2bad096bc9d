package admin

import (
	"context"

	"github.com/slotd/slotd/internal/office/staff"
)

func (a *Admin) members(ctx context.Context, _ call) ([]staff.Member, error) {
	return a.Roster.Members(ctx)
}

type newMember struct {
	withReason
	Name string     `json:"name"`
	Role staff.Role `json:"role"`
}

// passwordResponse is the only time that a password is shown.
type passwordResponse struct {
	Name     string         `json:"name"`
	Password staff.Password `json:"password"`
}

func (a *Admin) addMember(ctx context.Context, c call, r newMember) (passwordResponse, error) {
	password := staff.NewPassword()
	return passwordResponse{r.Name, password}, a.Roster.Add(ctx, c.author(r.withReason), r.Name, r.Role, password)
}

func (a *Admin) editMember(ctx context.Context, c call, e edit) (staff.Member, error) {
	return a.Roster.Edit(ctx, c.author(e.withReason), c.Param("name"), apply[staff.Access](e))
}

func (a *Admin) resetPassword(ctx context.Context, c call, r withReason) (passwordResponse, error) {
	name, password := c.Param("name"), staff.NewPassword()
	return passwordResponse{name, password}, a.Roster.ResetPassword(ctx, c.author(r), name, password)
}
