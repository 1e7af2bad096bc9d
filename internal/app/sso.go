package app

import (
	"errors"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/office/sso"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const maxIssuerLength = 255

// SSOSettings are those of staff's single sign-on. docs/operate/staff.md describes each.
type SSOSettings struct {
	OIDCIssuer         string   `env:"OIDC_ISSUER"`
	OIDCClientID       string   `env:"OIDC_CLIENT_ID"`
	OIDCClientSecret   string   `env:"OIDC_CLIENT_SECRET"`
	OIDCScopes         []string `env:"OIDC_SCOPES"       envDefault:"profile,email"`
	OIDCGroupsClaim    string   `env:"OIDC_GROUPS_CLAIM" envDefault:"groups"`
	OIDCAdminGroups    []string `env:"OIDC_ADMIN_GROUPS"`
	OIDCOperatorGroups []string `env:"OIDC_OPERATOR_GROUPS"`
	OIDCViewerGroups   []string `env:"OIDC_VIEWER_GROUPS"`
	OIDCMFAValues      []string `env:"OIDC_MFA_VALUES"   envDefault:"mfa"`
	OIDCAlwaysMFA      bool     `env:"OIDC_ALWAYS_MFA"`
	OIDCOnly           bool     `env:"OIDC_ONLY"`
}

func (s SSOSettings) checkSSO() error {
	groups := listed(slices.Concat(s.OIDCAdminGroups, s.OIDCOperatorGroups, s.OIDCViewerGroups))
	if s.OIDCIssuer == "" {
		if s.OIDCOnly || s.OIDCClientID != "" || s.OIDCClientSecret != "" || len(groups) > 0 {
			return errors.New("SLOTD_OIDC_ISSUER is not set, and the other SLOTD_OIDC_ settings need it")
		}
		return nil
	}
	var problems []error
	if merchant.CheckURL(s.OIDCIssuer, false) != nil || len(s.OIDCIssuer) > maxIssuerLength {
		problems = append(problems, errors.New("SLOTD_OIDC_ISSUER must be an https:// URL of up to 255 characters with no query; http:// will do on loopback"))
	}
	if s.OIDCClientID == "" {
		problems = append(problems, errors.New("SLOTD_OIDC_CLIENT_ID is not set"))
	}
	if len(groups) == 0 {
		problems = append(problems, errors.New("SLOTD_OIDC_ADMIN_GROUPS, SLOTD_OIDC_OPERATOR_GROUPS or SLOTD_OIDC_VIEWER_GROUPS must name a group"))
	} else if s.OIDCOnly && len(listed(s.OIDCAdminGroups)) == 0 {
		problems = append(problems, errors.New("SLOTD_OIDC_ONLY needs SLOTD_OIDC_ADMIN_GROUPS, or no admin could log in"))
	}
	return errors.Join(problems...)
}

// ssoProvider returns nil if there is none.
func (s Settings) ssoProvider() *sso.Provider {
	if s.OIDCIssuer == "" {
		return nil
	}
	return &sso.Provider{
		Issuer: s.OIDCIssuer, ClientID: s.OIDCClientID, ClientSecret: s.OIDCClientSecret, RedirectURL: strings.TrimRight(s.AdminURL, "/") + "/",
		Scopes: listed(s.OIDCScopes), GroupsClaim: s.OIDCGroupsClaim, MFAValues: listed(s.OIDCMFAValues), AlwaysMFA: s.OIDCAlwaysMFA,
		Groups: map[staff.Role][]string{
			staff.Admin: listed(s.OIDCAdminGroups), staff.Operator: listed(s.OIDCOperatorGroups), staff.Viewer: listed(s.OIDCViewerGroups),
		},
	}
}

func (p *Platform) roster() staff.Roster {
	return staff.Roster{DB: p.DB, Vault: p.Catalog.Vault(), Issuer: p.Settings.OIDCIssuer, NoPasswords: p.Settings.OIDCOnly}
}

// listed drops the spaces around a setting's commas, and its empty items.
func listed(items []string) (kept []string) {
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}
