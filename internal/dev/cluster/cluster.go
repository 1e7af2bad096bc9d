// Package cluster runs a whole platform out of real processes, each of which can
// be killed: the four servers, slotd's roles behind a load balancer, and
// merchants that misbehave on demand.
package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/devstack"
)

// Options describes a cluster.
type Options struct {
	Dir    string
	Binary string // slotd.
	// NodeBinary, if set, is another build of it for the nodes, such as one with the race detector.
	NodeBinary string
	// Host, if set, lends its MySQL and its Temporal, on which this cluster gets a database and a namespace of its own.
	Host *devstack.Stack
	// Nodes lists the roles of each slotd process.
	Nodes [][]string
	// Settings adds to slotd's, or replaces them.
	Settings map[string]string
	// ProxyAddr, if set, is where the one node listens for Centrifugo, which then calls it past the load balancer.
	ProxyAddr string
	// SecondHub starts a second Centrifugo node, and has slotd call whichever of the two is up.
	SecondHub bool
	// SlowPings is that of devstack.Options.
	SlowPings bool
	// Prepare, if set, runs when the servers are up and slotd is not. It may change the cluster's Settings.
	Prepare func(*Cluster) error
	// TapSQL puts an SQLTap between slotd and MySQL.
	TapSQL   bool
	Progress io.Writer
}

// Cluster is a running platform.
type Cluster struct {
	*devstack.Stack
	Nodes []*Node
	// SecondHub is the other Centrifugo node, if there is one.
	SecondHub *devstack.Centrifugo
	// Database and Namespace are slotd's names in MySQL and in Temporal.
	Database, Namespace string
	// DB is slotd's database.
	DB  *db.DB
	Tap *SQLTap
	// Cache is slotd's and Centrifugo's Redis.
	Cache *redis.Client
	// URL is the load balancer, for the public and the proxy routes alike.
	URL      string
	Settings map[string]string

	options Options
	mu      sync.Mutex
	stops   []func() error
}

// Start returns when every node is ready. If it fails, it leaves nothing running.
func Start(ctx context.Context, o Options) (*Cluster, error) {
	r := &Cluster{options: o, Database: "slotd", Namespace: "default"}
	for i, roles := range o.Nodes {
		r.Nodes = append(r.Nodes, &Node{Name: fmt.Sprintf("%s-%d", strings.Join(roles, "-"), i), Roles: roles, cluster: r})
	}
	if err := r.start(ctx); err != nil {
		return nil, errors.Join(err, r.Stop())
	}
	return r, nil
}

func (r *Cluster) start(ctx context.Context) (err error) {
	if r.URL, err = r.serve(r.balancer()); err != nil {
		return err
	}
	proxySecret := newSecret()
	r.Stack, err = devstack.Start(ctx, devstack.Options{
		Dir: r.options.Dir, Host: r.options.Host, Progress: r.options.Progress, ProxyURL: r.proxyURL(), ProxySecret: proxySecret,
		SlowPings: r.options.SlowPings,
	})
	if err != nil {
		return err
	}
	r.onStop(r.Stack.Stop)
	if r.options.Host != nil {
		r.Database = "slotd_" + strings.ToLower(rand.Text()[:10])
		r.Namespace = r.Database
		if err := r.Temporal.CreateNamespace(ctx, r.Namespace); err != nil {
			return err
		}
	}

	redisOptions, err := redis.ParseURL(r.Redis.URL)
	if err != nil {
		return err
	}
	r.Cache = redis.NewClient(redisOptions)
	r.closeOnStop(r.Cache)

	dsn, err := r.MySQL.CreateDatabase(ctx, r.Database)
	if err != nil {
		return err
	}
	if r.DB, err = db.Open(ctx, dsn); err != nil {
		return err
	}
	r.closeOnStop(r.DB)

	if r.options.TapSQL {
		if r.Tap, err = startSQLTap(r.MySQL.Addr); err != nil {
			return err
		}
		r.onStop(r.Tap.listener.Close)
		dsn = strings.Replace(dsn, r.MySQL.Addr, r.Tap.listener.Addr().String(), 1)
	}
	r.configure(dsn, proxySecret)
	if r.options.SecondHub {
		if err := r.startSecondHub(ctx); err != nil {
			return err
		}
	}
	if r.options.Prepare != nil {
		if err := r.options.Prepare(r); err != nil {
			return err
		}
	}
	if _, err := r.Run(ctx, "migrate"); err != nil {
		return err
	}
	for _, node := range r.Nodes {
		r.onStop(node.Stop)
		if err := node.Start(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *Cluster) configure(dsn, proxySecret string) {
	r.Settings = map[string]string{
		"SLOTD_MYSQL_DSN":          dsn,
		"SLOTD_REDIS_URL":          r.Redis.URL,
		"SLOTD_TEMPORAL_ADDRESS":   r.Temporal.Addr,
		"SLOTD_TEMPORAL_NAMESPACE": r.Namespace,
		"SLOTD_CENTRIFUGO_URL":     r.Centrifugo.APIURL,
		"SLOTD_CENTRIFUGO_API_KEY": r.Centrifugo.APIKey,
		"SLOTD_WS_URL":             r.Centrifugo.WSURL,
		"SLOTD_PROXY_SECRET":       proxySecret,
		"SLOTD_TOKEN_SECRET":       newSecret(),
		"SLOTD_SECRETS_KEY":        newSecret(),
		"SLOTD_TEMPORAL_UI_URL":    r.Temporal.UIURL,
		"SLOTD_PUBLIC_URL":         r.URL,
		"SLOTD_PUBLIC_ADDR":        "127.0.0.1:0",
		"SLOTD_PROXY_ADDR":         cmp.Or(r.options.ProxyAddr, "127.0.0.1:0"),
		"SLOTD_ADMIN_ADDR":         "127.0.0.1:0",
	}
	maps.Copy(r.Settings, r.options.Settings)
}

func (r *Cluster) proxyURL() string {
	if r.options.ProxyAddr != "" {
		return "http://" + r.options.ProxyAddr
	}
	return r.URL
}

func newSecret() string { return rand.Text() + rand.Text() }

func (r *Cluster) onStop(stop func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stops = append(r.stops, stop)
}

// closeOnStop is for the cluster's own pools. Saying goodbye on a connection to a server that was killed fails, and means nothing.
func (r *Cluster) closeOnStop(pool io.Closer) {
	r.onStop(func() error {
		_ = pool.Close()
		return nil
	})
}

// Stop stops everything, and reports whatever had crashed by itself.
func (r *Cluster) Stop() (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, stop := range slices.Backward(r.stops) {
		err = errors.Join(err, stop())
	}
	r.stops = nil
	return err
}

// EmptyRedis deletes every key, Centrifugo's too.
func (r *Cluster) EmptyRedis(ctx context.Context) error { return r.Cache.FlushAll(ctx).Err() }

// Environment returns the caller's environment with the given settings in place of its own SLOTD_* and OTEL_* ones.
func Environment(settings ...map[string]string) []string {
	environment := slices.DeleteFunc(os.Environ(), func(line string) bool {
		name, _, _ := strings.Cut(line, "=")
		return strings.HasPrefix(name, "OTEL_") || (strings.HasPrefix(name, "SLOTD_") && name != "SLOTD_CACHE_DIR" && !strings.HasSuffix(name, "_BIN"))
	})
	for _, layer := range settings {
		for name, value := range layer {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}

// Run runs a slotd command with the cluster's settings, and returns its standard output.
func (r *Cluster) Run(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, r.options.Binary, args...)
	command.Env, command.Stderr = Environment(r.Settings), &stderr
	out, err := command.Output()
	if err != nil {
		return out, fmt.Errorf("slotd %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
