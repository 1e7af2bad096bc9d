package redisconn_test

import (
	"crypto/tls"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/redisconn"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
)

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	require.Eventually(t, happened, 90*time.Second, 20*time.Millisecond, what)
}

func start(t *testing.T, authority testbed.Authority, o devstack.RedisOptions) *devstack.Redis {
	certificate := authority.Issue(t, "127.0.0.1")
	o.CertFile, o.KeyFile, o.CAFile = certificate.CertFile, certificate.KeyFile, authority.CertFile
	server, err := devstack.StartRedisWith(t.Context(), devstack.Options{Dir: t.TempDir(), Progress: os.Stderr}, o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	return server
}

func open(t *testing.T, url string, secure *tls.Config) *redis.Client {
	client, err := redisconn.Open(url, secure)
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestTLSChecksBothSides(t *testing.T) {
	t.Parallel()
	authority, password := testbed.NewAuthority(t), testbed.Name()
	server := start(t, authority, devstack.RedisOptions{Password: password})
	ping := func(change func(*tls.Config)) error {
		secure := authority.Client(t)
		change(secure)
		return open(t, "rediss://:"+password+"@"+server.TLSAddr+"/0?max_retries=-1&dialer_retries=1", secure).Ping(t.Context()).Err()
	}
	require.NoError(t, ping(func(*tls.Config) {}))
	assert.ErrorContains(t, ping(func(c *tls.Config) { c.ServerName = "other.test" }), "other.test")
	assert.ErrorContains(t, ping(func(c *tls.Config) { c.RootCAs = testbed.NewAuthority(t).Pool }), "unknown authority")
	assert.Error(t, ping(func(c *tls.Config) { c.Certificates = nil }))
}

func TestSentinelFailoverIsFollowedAndRestartsThePresenceWarmUp(t *testing.T) {
	t.Parallel()
	ctx, authority, password, sentinelPassword := t.Context(), testbed.NewAuthority(t), testbed.Name(), testbed.Name()
	first := start(t, authority, devstack.RedisOptions{Password: password, Settings: []string{"repl-diskless-sync-delay 0"}})
	hostAndPort := strings.Replace(first.TLSAddr, ":", " ", 1)
	second := start(t, authority, devstack.RedisOptions{Password: password, Settings: []string{"replicaof " + hostAndPort, "masterauth " + password}})
	replica := open(t, second.URL, nil)
	eventually(t, "the replica follows", func() bool { return strings.Contains(replica.Info(ctx, "replication").Val(), "master_link_status:up") })
	sentinel := start(t, authority, devstack.RedisOptions{Password: sentinelPassword, Sentinel: true, Settings: []string{
		"sentinel monitor slotd " + hostAndPort + " 1", "sentinel auth-pass slotd " + password,
	}})
	// The first Sentinel listed is down.
	client := open(t, fmt.Sprintf("rediss://:%s@127.0.0.1:0/0?master_name=slotd&addr=%s&password=%s", sentinelPassword, sentinel.TLSAddr, password), authority.Client(t))

	// With no games, a poll does not call Centrifugo.
	watch := presence.New(centrifugo.New("", ""), client)
	eventually(t, "the replica has a trusted marker, which cannot lapse", func() bool {
		poll, err := watch.Poll(ctx, nil)
		if err != nil || watch.SkipWarmUp(ctx, poll) != nil {
			return false
		}
		for _, key := range client.Keys(ctx, "slotd:presence:*").Val() {
			client.Persist(ctx, key)
		}
		trusted, _ := watch.Trusted(ctx)
		return trusted
	})
	require.NoError(t, client.Set(ctx, "last", 1, 0).Err())
	eventually(t, "the replica has caught up", func() bool { return replica.Exists(ctx, "last").Val() == 1 })

	operator := open(t, sentinel.URL, nil)
	eventually(t, "a failover starts", func() bool { return operator.Do(ctx, "SENTINEL", "FAILOVER", "slotd").Err() == nil })
	eventually(t, "the replica is promoted", func() bool { return strings.Contains(replica.Info(ctx, "replication").Val(), "role:master") })
	first.Kill()
	eventually(t, "writes reach the new primary", func() bool { return client.Set(ctx, "after", 1, 0).Err() == nil })
	assert.EqualValues(t, 1, replica.Exists(ctx, "after").Val())

	require.NotEmpty(t, client.Keys(ctx, "slotd:presence:*").Val(), "the marker came along")
	poll, err := watch.Poll(ctx, nil)
	require.NoError(t, err)
	assert.False(t, poll.Trusted, "the replica may have missed the latest players")
}

func TestPresenceWorksWhereInfoIsForbidden(t *testing.T) {
	t.Parallel()
	client := testbed.Redis(t)
	require.NoError(t, client.Do(t.Context(), "ACL", "SETUSER", "default", "-info").Err())
	watch := presence.New(centrifugo.New("", ""), client)
	eventually(t, "presence is trusted", func() bool {
		poll, err := watch.Poll(t.Context(), nil)
		return err == nil && watch.SkipWarmUp(t.Context(), poll) == nil && poll.Trusted
	})
}
