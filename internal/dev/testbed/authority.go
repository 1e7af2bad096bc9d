package testbed

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
)

// Certificate is a certificate and its key, in memory and as PEM files.
type Certificate struct {
	tls.Certificate
	CertFile, KeyFile string
}

// Authority is a private certificate authority that lasts for one test.
type Authority struct {
	Certificate
	Pool *x509.CertPool
}

// NewAuthority returns an authority that nobody trusts yet.
func NewAuthority(t testing.TB) Authority {
	t.Helper()
	root := sign(t, &x509.Certificate{IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}, nil)
	pool := x509.NewCertPool()
	pool.AddCert(root.Leaf)
	return Authority{root, pool}
}

// Issue returns a certificate that a server or a client with this name or IP address can use.
func (a Authority) Issue(t testing.TB, name string) Certificate {
	t.Helper()
	template := &x509.Certificate{
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	if ip := net.ParseIP(name); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{name}
	}
	return sign(t, template, &a.Certificate)
}

// Client returns the TLS settings of a client that trusts the authority, and has a certificate from it.
func (a Authority) Client(t testing.TB) *tls.Config {
	t.Helper()
	return &tls.Config{RootCAs: a.Pool, Certificates: []tls.Certificate{a.Issue(t, "client").Certificate}}
}

// SecureMySQL gives a running MySQL a certificate with the given name, and has it trust the authority's clients.
func (a Authority) SecureMySQL(t testing.TB, root *db.DB, name string) {
	t.Helper()
	server := a.Issue(t, name)
	Exec(t, root, `SET GLOBAL ssl_ca = ?, GLOBAL ssl_cert = ?, GLOBAL ssl_key = ?`, a.CertFile, server.CertFile, server.KeyFile)
	Exec(t, root, `ALTER INSTANCE RELOAD TLS`)
}

// sign signs with the certificate's own key if there is no issuer.
func sign(t testing.TB, template *x509.Certificate, issuer *Certificate) Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template.Subject = pkix.Name{CommonName: Name()}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	if issuer == nil {
		issuer = &Certificate{Certificate: tls.Certificate{Leaf: template, PrivateKey: key}}
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	require.NoError(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)

	c := Certificate{CertFile: writePEM(t, "CERTIFICATE", certDER), KeyFile: writePEM(t, "PRIVATE KEY", keyDER)}
	c.Certificate, err = tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
	require.NoError(t, err)
	return c
}

func writePEM(t testing.TB, kind string, der []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "file.pem")
	require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	return path
}
