package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/slotd/slotd/internal/base/wire"
)

const maxAppSchemes = 8

var schemeSyntax = regexp.MustCompile(`^[a-z][a-z0-9+.-]{1,39}$`)

// browserSchemes name no app. A browser acts on them itself, and some run a script or open a file.
var browserSchemes = []string{
	"about", "blob", "chrome", "chrome-extension", "content", "data", "file", "filesystem", "ftp", "http", "https", "intent",
	"jar", "javascript", "livescript", "mhtml", "moz-extension", "resource", "vbscript", "view-source", "ws", "wss",
}

// CheckLink refuses a link to which this merchant's pages may not lead. An empty one passes.
func (t Terms) CheckLink(field, link string) error {
	return wire.CheckLink(field, link, t.AppSchemes...)
}

func (t Terms) checkLinks() error {
	return cmp.Or(wire.At("appSchemes", checkSchemes(t.AppSchemes)), t.CheckLink("returnUrl", t.ReturnURL), t.CheckLink("cashierUrl", t.CashierURL))
}

func checkSchemes(schemes []string) error {
	if len(schemes) > maxAppSchemes {
		return fmt.Errorf("a merchant can have up to %d app schemes", maxAppSchemes)
	}
	for _, scheme := range schemes {
		if !schemeSyntax.MatchString(scheme) {
			return fmt.Errorf("the app scheme %.48q must be 2 to 40 small letters, digits, +, - or dots, with a letter first and no colon", scheme)
		}
		if slices.Contains(browserSchemes, scheme) {
			return fmt.Errorf("%q cannot be an app scheme, since a browser opens such links itself", scheme)
		}
	}
	return nil
}
