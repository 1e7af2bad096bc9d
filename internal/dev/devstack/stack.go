// Package devstack runs the real MySQL, Redis, Temporal and Centrifugo as child
// processes, for the demo and for tests. A missing server is installed once
// into the user's cache folder.
//
// It is safe on a developer's machine because the servers listen on loopback
// only, call nobody, read neither the system's configuration nor the caller's
// settings, and on Linux die with the process that started them. It is not a
// way to run production.
//
// SLOTD_CACHE_DIR moves the cache folder. SLOTD_MYSQLD_BIN, SLOTD_REDIS_BIN,
// SLOTD_TEMPORAL_BIN and SLOTD_CENTRIFUGO_BIN each name a binary to run instead
// of the installed one. SLOTD_MYSQL_CLIENT_BIN does so for the mysql client, which only tests use.
package devstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

// Options says where and how the servers run.
type Options struct {
	// Dir holds a folder for each server, with its data and its log.
	Dir string
	// UsualPorts tries 3306, 6379, 7233, 8233 and 8000 before random ports.
	UsualPorts bool
	// Progress is told about slow steps, such as an installation. It may be nil.
	Progress io.Writer
	// ProxyURL is where Centrifugo finds slotd's proxy listener, such as
	// http://127.0.0.1:8081. Nothing needs to listen there yet.
	ProxyURL string
	// ProxySecret is what Centrifugo sends there as X-Proxy-Secret.
	ProxySecret string
	// SlowPings keeps a client that has stalled for up to 20 s, where the usual settings allow 2 s.
	SlowPings bool
	// MySQLConfig, if set, is the text of MySQL's option file.
	MySQLConfig string
	// Host, if set, lends its MySQL and its Temporal, which take the longest to start. Stop leaves those running.
	Host *Stack
	// Claimed, if set, is called by Start as soon as Dir is this stack's alone.
	Claimed func()
}

// Stack is all four servers.
type Stack struct {
	MySQL      *MySQL
	Redis      *Redis
	Temporal   *Temporal
	Centrifugo *Centrifugo

	lock  *flock.Flock
	guest bool
}

// Start starts all four servers and returns when they answer. If it fails, or
// ctx ends first, it leaves nothing running. The servers outlive ctx.
func Start(ctx context.Context, o Options) (*Stack, error) {
	lock, err := lockDir(o.Dir)
	if err != nil {
		return nil, fmt.Errorf("start servers: %w", err)
	}
	s := &Stack{lock: lock, guest: o.Host != nil}
	if o.Claimed != nil {
		o.Claimed()
	}

	group, ctx := errgroup.WithContext(ctx)
	if s.guest {
		s.MySQL, s.Temporal = o.Host.MySQL, o.Host.Temporal
	} else {
		group.Go(func() (err error) {
			s.MySQL, err = StartMySQL(ctx, o)
			return err
		})
		group.Go(func() (err error) {
			s.Temporal, err = StartTemporal(ctx, o)
			return err
		})
	}
	group.Go(func() (err error) {
		if s.Redis, err = StartRedis(ctx, o); err != nil {
			return err
		}
		s.Centrifugo, err = StartCentrifugo(ctx, o, s.Redis)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// Stop stops every server and frees the folder, keeping the data in it.
func (s *Stack) Stop() error {
	var (
		wg                                 sync.WaitGroup
		mysql, temporal, centrifugo, redis error
	)
	if s.MySQL != nil && !s.guest {
		wg.Go(func() { mysql = s.MySQL.Stop() })
	}
	if s.Temporal != nil && !s.guest {
		wg.Go(func() { temporal = s.Temporal.Stop() })
	}
	// Centrifugo needs Redis to say goodbye to its clients.
	if s.Centrifugo != nil {
		centrifugo = s.Centrifugo.Stop()
	}
	if s.Redis != nil {
		redis = s.Redis.Stop()
	}
	wg.Wait()
	return errors.Join(mysql, temporal, centrifugo, redis, s.lock.Unlock())
}
