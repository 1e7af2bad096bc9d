package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// day is play in which nothing goes wrong, at a merchant with each kind of wallet.
type day struct{ transfer, seamless *casino }

func (w *world) newDay(t *testing.T) day {
	d := day{w.casino(t), w.casino(t)}
	d.seamless.setWalletKind(merchant.SeamlessWallet)
	d.transfer.openMatch()
	return d
}

// pass has three players of each arrive together, play a round and leave.
func (d day) pass() {
	for _, c := range []*casino{d.transfer, d.seamless} {
		tokens := make([]string, 3)
		for i := range tokens {
			tokens[i] = c.player(uniqueName("player"), 1000).token("fortune_ox")
		}
		for i, device := range c.enterAtOnce(tokens) {
			device.finish(device.spin("a", 20).Step)
			c.post(tokens[i], "/leave", object{"client": device.Client}).OK()
			device.Close()
		}
	}
}

type datasource struct {
	UID string `json:"uid"`
}

type dashboard struct {
	Title      string `json:"title"`
	Templating struct {
		List []struct {
			Name       string     `json:"name"`
			Type       string     `json:"type"`
			Query      string     `json:"query"`
			Datasource datasource `json:"datasource"`
		} `json:"list"`
	} `json:"templating"`
	Panels []panel `json:"panels"`
}

type panel struct {
	Title      string     `json:"title"`
	Type       string     `json:"type"`
	Datasource datasource `json:"datasource"`
	Targets    []struct {
		Expr    string `json:"expr"`
		Legend  string `json:"legendFormat"`
		Instant bool   `json:"instant"`
	} `json:"targets"`
	// Panels are those of a row that is folded.
	Panels []panel `json:"panels"`
}

const chosenDatasource = "${datasource}"

var (
	labelValues = regexp.MustCompile(`^label_values\((.+), (\w+)\)$`)
	legendLabel = regexp.MustCompile(`{{(\w+)}}`)
)

// emptyQueries runs a dashboard's queries as Grafana would with every value of each variable chosen, and returns those that give nothing.
func (d dashboard) emptyQueries(t *testing.T, p prometheus) (empty []string) {
	variables := map[string]string{"__rate_interval": quickRange}
	expand := func(text string) string {
		return os.Expand(text, func(name string) string {
			require.Contains(t, variables, name, text)
			return variables[name]
		})
	}
	for _, v := range d.Templating.List {
		if v.Type == "datasource" {
			require.Equal(t, chosenDatasource+" prometheus", "${"+v.Name+"} "+v.Query, d.Title)
			continue
		}
		parts := labelValues.FindStringSubmatch(v.Query)
		require.NotNil(t, parts, v.Query)
		require.Equal(t, chosenDatasource, v.Datasource.UID, v.Name)
		values := askPrometheus[[]string](t, p, "label/"+parts[2]+"/values", url.Values{"match[]": {expand(parts[1])}})
		if variables[v.Name] = "(" + strings.Join(values, "|") + ")"; len(values) == 0 {
			empty = append(empty, v.Query)
		}
	}
	require.NotEmpty(t, d.Panels, d.Title)
	for panels := d.Panels; len(panels) > 0; panels = append(panels[1:], panels[0].Panels...) {
		shown := panels[0]
		if shown.Type == "row" {
			continue
		}
		require.Equal(t, chosenDatasource, shown.Datasource.UID, shown.Title)
		require.NotEmpty(t, shown.Targets, shown.Title)
		for _, target := range shown.Targets {
			result := p.query(t, expand(target.Expr), !target.Instant)
			if len(result) == 0 {
				empty = append(empty, fmt.Sprintf("%s, %s: %s", d.Title, shown.Title, target.Expr))
			}
			for _, label := range legendLabel.FindAllStringSubmatch(target.Legend, -1) {
				for _, s := range result {
					require.Contains(t, s.Labels, label[1], "the legend of %s", shown.Title)
				}
			}
		}
	}
	return empty
}

func TestEveryQueryOfEveryDashboardGivesData(t *testing.T) {
	files, err := filepath.Glob("../deploy/grafana/dashboards/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	dashboards := make([]dashboard, len(files))
	for i, file := range files {
		require.NoError(t, json.Unmarshal([]byte(readText(t, file)), &dashboards[i]), file)
	}

	w := newWorld(t, cluster.Options{Settings: oneSeat, Nodes: [][]string{{"lobby", "admin"}, {"game"}, {"worker"}}})
	p, day := w.startPrometheus(t), w.newDay(t)
	w.casino(t).stuckCashout(cluster.RejectCredits)
	var empty []string
	// A rate needs its counter to move between two scrapes.
	for began, first := time.Now(), true; first || (len(empty) > 0 && time.Since(began) < waitLimit); first = false {
		day.pass()
		empty = nil
		for _, d := range dashboards {
			empty = append(empty, d.emptyQueries(t, p)...)
		}
	}
	assert.Empty(t, empty)
}
