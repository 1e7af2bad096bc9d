package merchant

import "crypto/x509"

// Trust has a client that has made no call yet trust these authorities alone.
func (c *Client) Trust(authorities *x509.CertPool) { c.transport.TLSClientConfig.RootCAs = authorities }
