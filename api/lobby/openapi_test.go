package lobby

import (
	"os"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/slotd/slotd/web"
)

func TestOpenAPIFilesListEveryPublicRoute(t *testing.T) {
	public := gin.New()
	(&Lobby{Site: web.Embedded()}).Mount(public, gin.New())
	var mounted []string
	for _, route := range public.Routes() {
		mounted = append(mounted, route.Method+" "+route.Path)
	}

	known := []string{"GET /play/:game", "GET /sports", "GET /verify", "GET /assets/:file", "GET /thumbnails/:game/square.svg", "GET /thumbnails/:game/wide.svg"} // The pages themselves are no API.
	for _, file := range []string{"openapi.yaml", "openapi-player.yaml", "openapi-provider.yaml"} {
		text, err := os.ReadFile("../../docs/" + file)
		require.NoError(t, err)
		var document struct {
			Paths map[string]map[string]yaml.Node
		}
		require.NoError(t, yaml.Unmarshal(text, &document))
		for path, methods := range document.Paths {
			for method := range methods {
				known = append(known, strings.ToUpper(method)+" "+strings.NewReplacer("{", ":", "}", "").Replace(path))
			}
		}
	}
	assert.ElementsMatch(t, mounted, known)
}
