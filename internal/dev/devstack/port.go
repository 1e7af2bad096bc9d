package devstack

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
)

const (
	loopback = "127.0.0.1"

	// Random ports come from below the kernel's ephemeral range, so that no
	// outgoing connection takes one while its server starts or restarts.
	firstRandomPort = 12000
	lastRandomPort  = 32000
	portAttempts    = 200
)

// port is a TCP port set aside for a server that may not be listening yet.
//
// The claim is a UDP socket with the same number. Every process that uses this
// package binds that first, so no two of them choose one port, and the kernel
// drops the claim when its owner dies.
type port struct {
	number int
	claim  net.PacketConn
}

// Listen listens on loopback: on the usual port if it is free and not 0, and
// otherwise on one that no server of this package has claimed.
func Listen(usual int) (net.Listener, error) {
	p, listener, err := findPort(usual)
	if err != nil {
		return nil, err
	}
	p.release()
	return listener, nil
}

// claimPort is Listen for a child process, which binds the port itself.
func claimPort(usual int) (*port, error) {
	p, listener, err := findPort(usual)
	if err != nil {
		return nil, err
	}
	if err := listener.Close(); err != nil {
		p.release()
		return nil, fmt.Errorf("free port %d: %w", p.number, err)
	}
	return p, nil
}

func findPort(usual int) (*port, net.Listener, error) {
	var lastErr error
	for attempt := range portAttempts {
		p := &port{number: usual}
		if usual == 0 || attempt > 0 {
			p.number = firstRandomPort + rand.IntN(lastRandomPort-firstRandomPort)
		}
		if lastErr = p.hold(); lastErr != nil {
			continue
		}
		listener, err := net.Listen("tcp4", p.addr())
		if err == nil {
			return p, listener, nil
		}
		p.release()
		lastErr = err
	}
	return nil, nil, fmt.Errorf("find a free port: %w", lastErr)
}

func (p *port) hold() (err error) {
	if p.claim == nil {
		p.claim, err = net.ListenPacket("udp4", p.addr())
	}
	return err
}

func (p *port) release() {
	if p.claim != nil {
		_ = p.claim.Close() // nothing was ever sent on it
		p.claim = nil
	}
}

func (p *port) addr() string { return net.JoinHostPort(loopback, p.String()) }

func (p *port) String() string { return strconv.Itoa(p.number) }
