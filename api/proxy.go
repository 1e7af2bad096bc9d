package api

import (
	"crypto/subtle"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/base/wire"
)

const (
	// ProxySecretHeader is how Centrifugo proves itself, since it does not sign its calls.
	ProxySecretHeader = "X-Proxy-Secret"

	// maxProxyBytes is above the largest message that Centrifugo takes from a client.
	maxProxyBytes = 256 << 10
)

// ProxyRoutes returns the group of routes that only Centrifugo may call.
func ProxyRoutes(router *gin.Engine, secret string) gin.IRoutes {
	return router.Group("/internal/cf", func(c *gin.Context) {
		if subtle.ConstantTimeCompare([]byte(c.GetHeader(ProxySecretHeader)), []byte(secret)) != 1 {
			Fail(c, Error{Status: http.StatusForbidden, Code: "forbidden", Message: "the " + ProxySecretHeader + " header is missing or wrong"})
		}
	})
}

// ReadProxyCall decodes the body of a call from Centrifugo.
func ReadProxyCall[T any](c *gin.Context) (call T, err error) {
	body, err := wire.ReadBody(c.Request.Body, maxProxyBytes)
	if err != nil {
		return call, err
	}
	return wire.Decode[T](body)
}
