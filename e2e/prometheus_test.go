package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/devstack"
)

const (
	alertsFile = "../deploy/alerts.yml"
	// quickRange is five scrapes.
	quickRange = "10s"
	// quick begins the name of each rule that quicken has changed.
	quick = "Quick"
)

// quicken shortens how long each rule waits, and how far back its rates look. Its thresholds stay.
func quicken(rules string) string {
	rules = regexp.MustCompile(`(?m)^( +for:) \w+$`).ReplaceAllString(rules, "$1 2s")
	rules = regexp.MustCompile(`\[\d+[smhd]\]`).ReplaceAllString(rules, "["+quickRange+"]")
	return strings.ReplaceAll(rules, "alert: ", "alert: "+quick)
}

// prometheus scrapes a world's nodes. It evaluates the alerts as they are shipped, and quickened beside them.
type prometheus struct {
	url     string
	started time.Time
}

func (w *world) startPrometheus(t *testing.T) prometheus {
	var targets []string
	for _, node := range w.Nodes {
		// A node gets a new port at each start.
		front := httptest.NewServer(&httputil.ReverseProxy{
			Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", node.Address("admin") },
			ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		})
		t.Cleanup(front.Close)
		targets = append(targets, fmt.Sprintf("%q", front.Listener.Addr()))
	}
	dir := t.TempDir()
	shipped, err := filepath.Abs(alertsFile)
	require.NoError(t, err)
	config := fmt.Sprintf(`{global: {scrape_interval: 2s, evaluation_interval: 1s}, rule_files: [%q, %q], scrape_configs: [{job_name: slotd, static_configs: [{targets: [%s]}]}]}`,
		shipped, saveFile(t, dir, "quick.yml", []byte(quicken(readText(t, shipped)))), strings.Join(targets, ", "))
	server, err := devstack.StartPrometheus(t.Context(), devstack.Options{Dir: dir, Progress: t.Output()}, config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	p := prometheus{server.URL, time.Now()}
	p.await(t, fmt.Sprint("sum(up) == ", len(w.Nodes)))
	return p
}

// askPrometheus fails on a query that Prometheus refuses.
func askPrometheus[T any](t *testing.T, p prometheus, route string, query url.Values) T {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, p.url+"/api/v1/"+route+"?"+query.Encode(), nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	var answer struct {
		Error string `json:"error"`
		Data  T      `json:"data"`
	}
	require.NoError(t, json.UnmarshalRead(response.Body, &answer))
	require.Empty(t, answer.Error, query)
	return answer.Data
}

// series has a Value after an instant query, and Values after one over a range. Each is a time and a number in text.
type series struct {
	Labels map[string]string   `json:"metric"`
	Value  [2]jsontext.Value   `json:"value"`
	Values [][2]jsontext.Value `json:"values"`
}

// query returns the series that have a number: now, or if overTime at some time since the start.
func (p prometheus) query(t *testing.T, expression string, overTime bool) []series {
	t.Helper()
	route, query := "query", url.Values{"query": {expression}}
	if overTime {
		route, query["step"] = "query_range", []string{"1s"}
		query["start"], query["end"] = []string{fmt.Sprint(p.started.Unix())}, []string{fmt.Sprint(time.Now().Unix())}
	}
	result := askPrometheus[struct {
		Result []series `json:"result"`
	}](t, p, route, query).Result
	return slices.DeleteFunc(result, func(s series) bool {
		return !slices.ContainsFunc(append(s.Values, s.Value), func(sample [2]jsontext.Value) bool { return sample[1] != nil && string(sample[1]) != `"NaN"` })
	})
}

func (p prometheus) await(t *testing.T, expression string) {
	t.Helper()
	eventually(t, "Prometheus has "+expression, func() bool { return len(p.query(t, expression, false)) > 0 })
}

type rule struct {
	Name      string    `json:"name"`
	State     string    `json:"state"`
	LastError string    `json:"lastError"`
	Evaluated time.Time `json:"lastEvaluation"`
	Alerts    []struct {
		State       string            `json:"state"`
		Annotations map[string]string `json:"annotations"`
	} `json:"alerts"`
}

// raises reports whether the rule has an alert that says the text, in one of the states.
func (r rule) raises(text string, states ...string) bool {
	for _, alert := range r.Alerts {
		if slices.Contains(states, alert.State) && strings.Contains(alert.Annotations["summary"], text) {
			return true
		}
	}
	return false
}

// rules returns them by name, and fails if any cannot be evaluated.
func (p prometheus) rules(t *testing.T) map[string]rule {
	t.Helper()
	type group struct {
		Rules []rule `json:"rules"`
	}
	rules := map[string]rule{}
	for _, g := range askPrometheus[map[string][]group](t, p, "rules", nil)["groups"] {
		for _, r := range g.Rules {
			require.Empty(t, r.LastError, r.Name)
			rules[r.Name] = r
		}
	}
	return rules
}
