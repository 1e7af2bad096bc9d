package app

import (
	"github.com/slotd/slotd/internal/base/assetstore"
	"github.com/slotd/slotd/web"
)

// site serves this binary's pages, and the assets of any release that runs beside it.
func (p *Platform) site() *web.Site {
	site := web.Embedded()
	site.OtherAssets = assetstore.NewFinder(p.DB).Find
	return site
}
