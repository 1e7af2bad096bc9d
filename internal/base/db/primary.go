package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-sql-driver/mysql"
)

// primary connects to whichever of several servers takes writes. Promoting one is somebody else's job.
type primary struct {
	servers []server
	// tryTimeout bounds the try of each server but a lone one. The driver's own timeout covers only the dial.
	tryTimeout time.Duration
	first      atomic.Int64 // The server to try first.
}

type server struct {
	driver.Connector
	addr string
}

func newPrimary(cfg *mysql.Config, o Options) (*primary, error) {
	p := &primary{tryTimeout: cfg.Timeout}
	for _, addr := range append([]string{cfg.Addr}, o.FailoverAddrs...) {
		one := cfg.Clone()
		// The driver makes the TLS settings again, with this server's name.
		one.Addr, one.TLS = addr, nil
		if o.TLS != nil {
			one.TLS, one.AllowFallbackToPlaintext = o.TLS.Clone(), false
		}
		connector, err := mysql.NewConnector(one)
		if err != nil {
			return nil, err
		}
		p.servers = append(p.servers, server{connector, addr})
	}
	return p, nil
}

// Driver implements driver.Connector.
func (p *primary) Driver() driver.Driver { return p.servers[0].Driver() }

// Connect implements driver.Connector.
func (p *primary) Connect(ctx context.Context) (driver.Conn, error) {
	var failures []error
	first, count := p.first.Load(), int64(len(p.servers))
	for n := range count {
		i := (first + n) % count
		conn, err := p.try(ctx, p.servers[i])
		if err == nil {
			p.first.Store(i)
			return conn, nil
		}
		failures = append(failures, fmt.Errorf("connect to MySQL at %s: %w", p.servers[i].addr, err))
		// Otherwise callers in a hurry would all spend their time on the same silent server.
		p.first.CompareAndSwap(i, (i+1)%count)
		if ctx.Err() != nil {
			break
		}
	}
	return nil, errors.Join(failures...)
}

func (p *primary) try(ctx context.Context, s server) (driver.Conn, error) {
	if len(p.servers) > 1 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.tryTimeout)
		defer cancel()
	}
	opened, err := s.Connect(ctx)
	if err != nil {
		return nil, err
	}
	full, ok := opened.(driverConn)
	if !ok {
		return nil, errors.Join(errors.New("the driver's connection lacks a method"), opened.Close())
	}
	conn := &primaryConn{driverConn: full}
	if err := conn.checkWritable(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}
