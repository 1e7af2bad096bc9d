package e2e

import (
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// secure has slotd reach each server by TLS with a client certificate, and Temporal with an API key too.
func secure(t *testing.T, r *cluster.Cluster) {
	const name = "server.test"
	authority := testbed.NewAuthority(t)
	client := authority.Issue(t, "slotd")
	for _, server := range []string{"MYSQL", "REDIS", "TEMPORAL", "CENTRIFUGO"} {
		prefix := "SLOTD_" + server + "_TLS_"
		r.Settings[prefix+"CA"], r.Settings[prefix+"SERVER_NAME"] = authority.CertFile, name
		r.Settings[prefix+"CERT"], r.Settings[prefix+"KEY"] = client.CertFile, client.KeyFile
	}
	front := &tls.Config{
		Certificates: []tls.Certificate{authority.Issue(t, name).Certificate},
		ClientCAs:    authority.Pool, ClientAuth: tls.RequireAndVerifyClientCert,
	}
	apiKey, password := rand.Text(), rand.Text()
	r.Settings["SLOTD_TEMPORAL_API_KEY"] = apiKey
	r.Settings["SLOTD_TEMPORAL_ADDRESS"] = cloudFront(t, front, apiKey, r.Temporal.Addr)
	r.Settings["SLOTD_CENTRIFUGO_URL"] = "https://" + tlsFront(t, front, strings.TrimPrefix(r.Centrifugo.APIURL, "http://"))
	r.Settings["SLOTD_REDIS_URL"] = strings.NewReplacer("redis://", "rediss://", r.Redis.Addr, tlsFront(t, front, r.Redis.Addr)).Replace(r.Redis.URL)

	authority.SecureMySQL(t, r.DB, name)
	testbed.Exec(t, r.DB, `CREATE USER slotd IDENTIFIED BY ? REQUIRE X509`, password)
	testbed.Exec(t, r.DB, `GRANT ALL ON slotd.* TO slotd`)
	// The DSN's own server is down.
	r.Settings["SLOTD_MYSQL_DSN"], r.Settings["SLOTD_MYSQL_FAILOVER_ADDRS"] = "slotd:"+password+"@tcp(127.0.0.1:0)/slotd", r.MySQL.Addr
}

func TestPlatformRunsOverTLSOnATemporalThatGuardsItsOperatorService(t *testing.T) {
	w := newWorldApart(t, cluster.Options{Prepare: func(r *cluster.Cluster) error {
		secure(t, r)
		return nil
	}})
	c, node := w.casino(t), w.Nodes[0]
	eventually(t, "every server answers", func() bool {
		_, metrics := fetch(t, http.MethodGet, "http://"+node.Address("admin")+"/metrics", http.Header{}, "")
		return len(regexp.MustCompile(`\nslotd_server_up{.*} 1`).FindAllString(metrics, -1)) == 4
	})

	// TransferRetry has to wait, and to finish, without its search attributes.
	c.SetFault(cluster.Once(merchant.Debit, cluster.Down))
	ann := c.player("ann", 1000)
	d := ann.join(c.game(testbed.Blank))
	w.awaitWorkflowEnd(t, "transfer-"+ann.column("transfer", "id"))
	d.finish(d.spin("a", 100).Step)

	create := []string{"operator", "search-attribute", "create"}
	for name, kind := range map[string]string{"Merchant": "Int", "Player": "Keyword", "Direction": "Keyword", "State": "Keyword", "Amount": "Int"} {
		create = append(create, "--name", "Slotd"+name, "--type", kind)
	}
	_, err := w.temporal(t, create...)
	require.NoError(t, err)
	c.SetFault(cluster.RejectCredits)
	d.Close()
	s := ann.awaitStuck("cashout")
	eventually(t, "the attributes that were made by hand are used", func() bool {
		s.signal("retry")
		list, err := w.temporal(t, "workflow", "list", "--query", fmt.Sprintf(`SlotdMerchant = %d AND SlotdState = "rejected"`, c.ID))
		return err == nil && strings.Contains(list, s.id)
	})
	c.SetFault(nil)
	s.signal("retry")
	ann.awaitCashedOut(900)

	log := readText(t, node.LogFile())
	assert.Equal(t, 1, strings.Count(log, "search attributes by hand"))
	assert.NotContains(t, log, "unauthorized")
	assert.NotContains(t, log, w.Settings["SLOTD_TEMPORAL_API_KEY"])
}
