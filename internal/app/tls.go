package app

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// tlsSettings says how to trust one server, and how to prove ourselves to it.
type tlsSettings struct {
	CA         string `env:"CA"`
	Cert       string `env:"CERT"`
	Key        string `env:"KEY"`
	ServerName string `env:"SERVER_NAME"`
}

// load returns nil if nothing is set. prefix is what the settings' names start with.
func (s tlsSettings) load(prefix string) (config *tls.Config, err error) {
	if s == (tlsSettings{}) {
		return nil, nil
	}
	config = &tls.Config{ServerName: s.ServerName}
	if s.CA != "" {
		if config.RootCAs, err = loadAuthorities(prefix+"CA", s.CA); err != nil {
			return nil, err
		}
	}
	if s.Cert != "" || s.Key != "" {
		certificate, err := s.loadCertificate(prefix)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

func loadAuthorities(name, path string) (*x509.CertPool, error) {
	text, err := readFileSetting(name, path)
	if err != nil {
		return nil, err
	}
	authorities := x509.NewCertPool()
	if !authorities.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s names a file with no PEM certificate in it", name)
	}
	return authorities, nil
}

func (s tlsSettings) loadCertificate(prefix string) (certificate tls.Certificate, err error) {
	if s.Cert == "" || s.Key == "" {
		return certificate, fmt.Errorf("%sCERT and %[1]sKEY must be set together", prefix)
	}
	cert, certErr := readFileSetting(prefix+"CERT", s.Cert)
	key, keyErr := readFileSetting(prefix+"KEY", s.Key)
	if err := errors.Join(certErr, keyErr); err != nil {
		return certificate, err
	}
	if certificate, err = tls.X509KeyPair(cert, key); err != nil {
		return certificate, fmt.Errorf("%sCERT and %[1]sKEY are not a certificate and its key: %w", prefix, err)
	}
	return certificate, nil
}

// readFileSetting does not quote the path, which may be a key that was pasted in its place.
func readFileSetting(name, path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s must name a file that can be read: %w", name, failure.Err)
	}
	return text, err
}
