package app

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"go.uber.org/zap/zapcore"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const minSecretLength = 32

// Settings is the SLOTD_* environment. docs/operate/settings.md describes each.
type Settings struct {
	MySQLDSN          string `env:"MYSQL_DSN"`
	RedisURL          string `env:"REDIS_URL"          envDefault:"redis://127.0.0.1:6379/0"`
	TemporalAddress   string `env:"TEMPORAL_ADDRESS"   envDefault:"127.0.0.1:7233"`
	TemporalNamespace string `env:"TEMPORAL_NAMESPACE" envDefault:"default"`
	TemporalUIURL     string `env:"TEMPORAL_UI_URL"`
	CentrifugoURL     string `env:"CENTRIFUGO_URL"     envDefault:"http://127.0.0.1:8000"`

	MySQLFailoverAddrs []string    `env:"MYSQL_FAILOVER_ADDRS"`
	TemporalUsesTLS    bool        `env:"TEMPORAL_TLS"`
	MySQLTLS           tlsSettings `envPrefix:"MYSQL_TLS_"`
	RedisTLS           tlsSettings `envPrefix:"REDIS_TLS_"`
	TemporalTLS        tlsSettings `envPrefix:"TEMPORAL_TLS_"`
	CentrifugoTLS      tlsSettings `envPrefix:"CENTRIFUGO_TLS_"`

	TemporalAPIKey   string   `env:"TEMPORAL_API_KEY"`
	CentrifugoAPIKey string   `env:"CENTRIFUGO_API_KEY"`
	ProxySecret      string   `env:"PROXY_SECRET"`
	TokenSecret      string   `env:"TOKEN_SECRET"`
	SecretsKeys      []string `env:"SECRETS_KEY"`
	WalletSecret     string   `env:"WALLET_SECRET"`

	SSOSettings

	SportsFeedSecrets  []string `env:"SPORTS_FEED_SECRET"`
	SportsTicketURL    string   `env:"SPORTS_TICKET_URL"`
	SportsTicketSecret string   `env:"SPORTS_TICKET_SECRET"`

	PublicAddr string `env:"PUBLIC_ADDR" envDefault:"127.0.0.1:8080"`
	ProxyAddr  string `env:"PROXY_ADDR"  envDefault:"127.0.0.1:8081"`
	AdminAddr  string `env:"ADMIN_ADDR"  envDefault:"127.0.0.1:8082"`
	PublicURL  string `env:"PUBLIC_URL"  envDefault:"http://127.0.0.1:8080"`
	AdminURL   string `env:"ADMIN_URL"   envDefault:"http://127.0.0.1:8082"`
	WSURL      string `env:"WS_URL"      envDefault:"ws://127.0.0.1:8000/connection/websocket"`

	Currency            string        `env:"CURRENCY"`
	CashoutGrace        time.Duration `env:"CASHOUT_GRACE"       envDefault:"3s"`
	RoundTimeout        time.Duration `env:"ROUND_TIMEOUT"       envDefault:"24h"`
	TokenLifetime       time.Duration `env:"TOKEN_LIFETIME"      envDefault:"24h"`
	BreakerOpenFor      time.Duration `env:"BREAKER_OPEN_FOR"    envDefault:"30s"`
	DropStepsAfter      time.Duration `env:"DROP_STEPS_AFTER"`
	CommitMargin        time.Duration `env:"COMMIT_MARGIN"       envDefault:"15s"`
	CommandsPerSecond   int           `env:"COMMANDS_PER_SECOND" envDefault:"30"`
	LaunchesPerSecond   int           `env:"LAUNCHES_PER_SECOND" envDefault:"200"`
	DemoCallsPerSecond  int           `env:"DEMO_CALLS_PER_SECOND" envDefault:"200"`
	DemosPerMerchant    int           `env:"DEMOS_PER_MERCHANT"  envDefault:"1000"`
	AdmissionsAtOnce    int           `env:"ADMISSIONS_AT_ONCE"  envDefault:"48"`
	PayoutsPerSecond    int           `env:"PAYOUTS_PER_SECOND"  envDefault:"80"`
	ApprovalLimit       money.Amount  `env:"APPROVAL_LIMIT"      envDefault:"100000"`
	SignalsNeedApproval bool          `env:"SIGNALS_NEED_APPROVAL"`
	UploadRounds        int64         `env:"UPLOAD_ROUNDS"       envDefault:"20000000"`
	AllowHTTPWallets    bool          `env:"ALLOW_HTTP_WALLETS"`
	Pprof               bool          `env:"PPROF"`
	LogLevel            zapcore.Level `env:"LOG_LEVEL"           envDefault:"info"`

	SandboxDSN         string `env:"SANDBOX_DSN"`
	SandboxAddr        string `env:"SANDBOX_ADDR" envDefault:"127.0.0.1:8090"`
	SandboxURL         string `env:"SANDBOX_URL"  envDefault:"http://127.0.0.1:8090"`
	SandboxPlatformURL string `env:"SANDBOX_PLATFORM_URL"`

	serving bool // Set by the commands that run roles.
	traces  traceSettings
}

// ReadSettings reads the environment.
func ReadSettings() (Settings, error) { return ParseSettings(env.ToMap(os.Environ())) }

// ParseSettings reads a given environment.
func ParseSettings(environment map[string]string) (Settings, error) {
	s, err := env.ParseAsWithOptions[Settings](env.Options{Prefix: "SLOTD_", Environment: environment})
	if bad, ok := errors.AsType[env.ParseError](err); ok {
		field, _ := reflect.TypeFor[Settings]().FieldByName(bad.Name)
		return s, fmt.Errorf("SLOTD_%s: %w", field.Tag.Get("env"), bad.Err)
	}
	s.traces = parseTraceSettings(environment)
	return s, err
}

// checkForServing names everything that serve will not start with.
func (s Settings) checkForServing() error {
	var reused error
	if s.TokenSecret != "" && slices.Contains([]string{s.ProxySecret, s.CentrifugoAPIKey}, s.TokenSecret) {
		reused = errors.New("SLOTD_TOKEN_SECRET must differ from the secrets that Centrifugo knows")
	}
	return errors.Join(
		checkSecret("SLOTD_TOKEN_SECRET", s.TokenSecret),
		checkSecret("SLOTD_PROXY_SECRET", s.ProxySecret),
		checkSecret("SLOTD_CENTRIFUGO_API_KEY", s.CentrifugoAPIKey),
		reused,
		s.checkSecretsKeys(),
		s.checkSports(),
		s.checkSSO(),
		s.checkTemporalUI(),
		checkURL("SLOTD_ADMIN_URL", s.AdminURL, "http", "https"),
		checkURL("SLOTD_PUBLIC_URL", s.PublicURL, "http", "https"),
		checkURL("SLOTD_CENTRIFUGO_URL", s.CentrifugoURL, "http", "https"),
		checkURL("SLOTD_WS_URL", s.WSURL, "ws", "wss"),
		checkPositive("SLOTD_CASHOUT_GRACE", s.CashoutGrace),
		checkPositive("SLOTD_ROUND_TIMEOUT", s.RoundTimeout),
		checkPositive("SLOTD_TOKEN_LIFETIME", s.TokenLifetime),
		checkPositive("SLOTD_BREAKER_OPEN_FOR", s.BreakerOpenFor.Truncate(time.Millisecond)),
		checkNotNegative("SLOTD_DROP_STEPS_AFTER", s.DropStepsAfter),
		checkPositive("SLOTD_COMMIT_MARGIN", s.CommitMargin),
		checkPositive("SLOTD_COMMANDS_PER_SECOND", s.CommandsPerSecond),
		checkPositive("SLOTD_LAUNCHES_PER_SECOND", s.LaunchesPerSecond),
		checkPositive("SLOTD_DEMO_CALLS_PER_SECOND", s.DemoCallsPerSecond),
		checkPositive("SLOTD_DEMOS_PER_MERCHANT", s.DemosPerMerchant),
		checkPositive("SLOTD_ADMISSIONS_AT_ONCE", s.AdmissionsAtOnce),
		checkPositive("SLOTD_PAYOUTS_PER_SECOND", s.PayoutsPerSecond),
		checkPositive("SLOTD_UPLOAD_ROUNDS", s.UploadRounds),
		wire.CheckRange("SLOTD_APPROVAL_LIMIT", s.ApprovalLimit, 0, money.Max),
	)
}

func (s Settings) checkSecretsKeys() error {
	if len(s.SecretsKeys) == 0 {
		return checkSecret("SLOTD_SECRETS_KEY", "")
	}
	for _, key := range s.SecretsKeys {
		if slices.Contains([]string{s.TokenSecret, s.ProxySecret, s.CentrifugoAPIKey}, key) && key != "" {
			return errors.New("SLOTD_SECRETS_KEY must differ from the other secrets")
		}
		if err := checkSecret("SLOTD_SECRETS_KEY", key); err != nil {
			return err
		}
	}
	return nil
}

func (s Settings) checkSports() (problems error) {
	for _, secret := range s.SportsFeedSecrets {
		problems = errors.Join(problems, checkSigningSecret("SLOTD_SPORTS_FEED_SECRET", secret))
	}
	if s.SportsTicketURL == "" {
		return problems
	}
	if err := merchant.CheckURL(s.SportsTicketURL, s.AllowHTTPWallets); err != nil {
		problems = errors.Join(problems, fmt.Errorf("SLOTD_SPORTS_TICKET_URL has the rules of a wallet's: %w", err))
	}
	return errors.Join(problems, checkSigningSecret("SLOTD_SPORTS_TICKET_SECRET", s.SportsTicketSecret))
}

func checkSigningSecret(name, secret string) error {
	if merchant.Secret(secret).Sign(http.Header{}, nil, time.Time{}) != nil {
		return fmt.Errorf("%s must be whsec_ and then a key in base64, as `openssl rand -base64 32` makes one", name)
	}
	return checkSecret(name, secret)
}

func (s Settings) checkTemporalUI() error {
	if s.TemporalUIURL == "" {
		return nil
	}
	return checkURL("SLOTD_TEMPORAL_UI_URL", s.TemporalUIURL, "http", "https")
}

// WorkflowURL returns a workflow's page in the Temporal UI, or "" if that has no address.
func (s Settings) WorkflowURL(id string) string {
	if s.TemporalUIURL == "" {
		return ""
	}
	return fmt.Sprintf("%s/namespaces/%s/workflows/%s", strings.TrimRight(s.TemporalUIURL, "/"), url.PathEscape(s.TemporalNamespace), url.PathEscape(id))
}

// CheckForSandbox names everything that the sandbox will not start with.
func (s Settings) CheckForSandbox() error {
	problems := []error{checkURL("SLOTD_PUBLIC_URL", s.PublicURL, "http", "https")}
	if s.SandboxDSN == "" {
		problems = append(problems, errors.New("SLOTD_SANDBOX_DSN is not set: the sandbox merchant needs a database of its own"))
	}
	if s.SandboxPlatformURL != "" {
		problems = append(problems, checkURL("SLOTD_SANDBOX_PLATFORM_URL", s.SandboxPlatformURL, "http", "https"))
	}
	return errors.Join(append(problems, s.checkTemporalUI())...)
}

// checkSecret cannot tell that a secret is random, only that it plainly is not.
func checkSecret(name, secret string) error {
	const advice = "`openssl rand -hex 32` makes a good one"
	distinct := len(slices.Compact(slices.Sorted(slices.Values([]byte(secret)))))
	switch {
	case secret == "":
		return fmt.Errorf("%s is not set; %s", name, advice)
	case len(secret) < minSecretLength:
		return fmt.Errorf("%s is weak: it has fewer than %d characters; %s", name, minSecretLength, advice)
	case distinct < 8 || strings.Contains(secret[1:], secret[:len(secret)/2]):
		return fmt.Errorf("%s is weak: it repeats itself; %s", name, advice)
	}
	return nil
}

func checkURL(name, text string, schemes ...string) error {
	if u, err := url.Parse(text); err != nil || u.Host == "" || !slices.Contains(schemes, u.Scheme) {
		return fmt.Errorf("%s must be a URL that starts with %s://", name, strings.Join(schemes, ":// or "))
	}
	return nil
}

func checkNotNegative(name string, value time.Duration) error {
	if value < 0 {
		return fmt.Errorf("%s must not be below zero", name)
	}
	return nil
}

func checkPositive[T int | int64 | time.Duration](name string, value T) error {
	if value <= 0 {
		return fmt.Errorf("%s must be above zero", name)
	}
	return nil
}
