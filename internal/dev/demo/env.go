package demo

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/caarlos0/env/v11"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// botsPerSecond lifts the per-player limit for bots, which play without pause.
const botsPerSecond = "5000"

// environment is the settings that the demo chooses. The user's own fill in the rest.
type environment map[string]string

func (d *demo) environment(ctx context.Context, proxySecret string) (environment, error) {
	dsn, err := d.stack.MySQL.CreateDatabase(ctx, "slotd")
	if err != nil {
		return nil, err
	}
	sandboxDSN, err := d.stack.MySQL.CreateDatabase(ctx, "sandbox")
	if err != nil {
		return nil, err
	}
	tokenSecret, err := keptSecret(filepath.Join(d.dir, "token-secret"), newSecret())
	if err != nil {
		return nil, err
	}
	secretsKey, err := keptSecret(filepath.Join(d.dir, "secrets-key"), newSecret())
	if err != nil {
		return nil, err
	}
	feedSecret, err := keptSecret(filepath.Join(d.dir, "sports-feed-secret"), string(merchant.NewSecret()))
	if err != nil {
		return nil, err
	}
	ticketSecret, err := keptSecret(filepath.Join(d.dir, "sports-ticket-secret"), string(merchant.NewSecret()))
	if err != nil {
		return nil, err
	}
	return environment{
		"SLOTD_MYSQL_DSN":             dsn,
		"SLOTD_REDIS_URL":             d.stack.Redis.URL,
		"SLOTD_TEMPORAL_ADDRESS":      d.stack.Temporal.Addr,
		"SLOTD_TEMPORAL_NAMESPACE":    "default",
		"SLOTD_TEMPORAL_UI_URL":       d.stack.Temporal.UIURL,
		"SLOTD_CENTRIFUGO_URL":        d.stack.Centrifugo.APIURL,
		"SLOTD_CENTRIFUGO_API_KEY":    d.stack.Centrifugo.APIKey,
		"SLOTD_WS_URL":                d.stack.Centrifugo.WSURL,
		"SLOTD_PROXY_SECRET":          proxySecret,
		"SLOTD_TOKEN_SECRET":          tokenSecret,
		"SLOTD_SECRETS_KEY":           secretsKey,
		"SLOTD_ADMIN_URL":             httpURL(d.Admin),
		"SLOTD_PUBLIC_URL":            httpURL(d.Public),
		"SLOTD_PUBLIC_ADDR":           d.Public.Addr().String(),
		"SLOTD_PROXY_ADDR":            d.Proxy.Addr().String(),
		"SLOTD_ADMIN_ADDR":            d.Admin.Addr().String(),
		"SLOTD_SANDBOX_DSN":           sandboxDSN,
		"SLOTD_SANDBOX_URL":           httpURL(d.sandbox),
		"SLOTD_SPORTS_FEED_SECRET":    feedSecret,
		"SLOTD_SPORTS_TICKET_SECRET":  ticketSecret,
		"SLOTD_SPORTS_TICKET_URL":     ticketURL(httpURL(d.sandbox)),
		"SLOTD_SIGNALS_NEED_APPROVAL": cmp.Or(os.Getenv("SLOTD_SIGNALS_NEED_APPROVAL"), "true"),
		"SLOTD_COMMANDS_PER_SECOND":   cmp.Or(os.Getenv("SLOTD_COMMANDS_PER_SECOND"), botsPerSecond),
	}, nil
}

func (e environment) settings() (app.Settings, error) {
	all := env.ToMap(os.Environ())
	maps.DeleteFunc(all, func(name, _ string) bool { return securesOrAddsServer(name) })
	maps.Copy(all, e)
	return app.ParseSettings(all)
}

// write stores lines that a shell can source.
func (e environment) write(path string) error {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e)) {
		fmt.Fprintf(&lines, "%s=%s\n", name, shellQuote(e[name]))
	}
	return writePrivate(path, lines.String())
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func newSecret() string { return rand.Text() + rand.Text() }

// keptSecret returns the secret of an earlier run, or else keeps this one for the next.
func keptSecret(path, secret string) (string, error) {
	kept, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return string(kept), err
	}
	return secret, writePrivate(path, secret)
}

// writePrivate makes a file appear whole, for its owner alone.
func writePrivate(path, content string) error {
	if err := os.WriteFile(path+".new", []byte(content), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// securesOrAddsServer reports whether a setting only makes sense beside the address of a real deployment's server.
func securesOrAddsServer(name string) bool {
	return strings.Contains(name, "_TLS") || name == "SLOTD_TEMPORAL_API_KEY" || name == "SLOTD_MYSQL_FAILOVER_ADDRS"
}
