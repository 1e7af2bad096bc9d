package api

import (
	"net/http/pprof"

	"github.com/gin-gonic/gin"
)

// MountProfiles adds Go's profiles under /debug/pprof/.
func MountProfiles(router gin.IRoutes) {
	router.GET("/debug/pprof/*name", func(c *gin.Context) {
		switch c.Param("name") {
		case "/profile":
			pprof.Profile(c.Writer, c.Request)
		case "/trace":
			pprof.Trace(c.Writer, c.Request)
		default:
			pprof.Index(c.Writer, c.Request)
		}
	})
}
