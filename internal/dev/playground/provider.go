package playground

import (
	"net/http"

	"github.com/slotd/slotd/internal/dev/provider"
)

// ProviderPath is where the odds provider's ticket routes are, under the sandbox's URL.
const ProviderPath = "/provider"

// conduct is how the odds provider behaves.
type conduct string

var conducts = map[conduct]provider.Faults{
	"healthy": {},
	"slow":    {Delay: slowDelay},
	"silent":  {Silent: true},
	"lossy":   {LoseReplies: true},
	"wrong":   {WrongResults: true},
}

// conduct is "" if there is no provider.
func (p *playground) conduct() conduct {
	for name, faults := range conducts {
		if p.Provider != nil && p.Provider.Faults() == faults {
			return name
		}
	}
	return ""
}

type conductSwitch struct {
	Provider conduct `json:"provider"`
}

func (p *playground) serveConduct(w http.ResponseWriter, r *http.Request) {
	wanted, ok := readSwitch(w, r, "provider must be healthy, slow, silent, lossy or wrong", func(s conductSwitch) bool {
		_, known := conducts[s.Provider]
		return known
	})
	if ok {
		p.Provider.SetFaults(conducts[wanted.Provider])
		writeJSON(w, http.StatusOK, wanted)
	}
}
