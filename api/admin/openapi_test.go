package admin

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/web"
)

func TestOpenAPIListsEveryRouteWithItsRole(t *testing.T) {
	a, router := &Admin{Site: web.Embedded()}, gin.New()
	a.Mount(router)
	mounted := map[string]staff.Role{}
	for _, route := range router.Routes() {
		if path, isAPI := strings.CutPrefix(route.Path, "/api"); isAPI {
			mounted[route.Method+" "+path] = "" // Unless Routes gives it a role.
		}
	}
	for _, route := range a.Routes() {
		mounted[route.Method+" "+route.Path] = route.Role
	}
	assert.Equal(t, mounted, documentedRoles(t))
}

// documentedRoles returns each operation's least role, by its method and its path as gin writes it.
func documentedRoles(t *testing.T) map[string]staff.Role {
	text, err := os.ReadFile("../../docs/openapi-admin.yaml")
	require.NoError(t, err)
	var document struct {
		Paths map[string]map[string]yaml.Node
	}
	require.NoError(t, yaml.Unmarshal(text, &document))

	roles, parameter := map[string]staff.Role{}, regexp.MustCompile(`\{(\w+)\}`)
	for path, methods := range document.Paths {
		delete(methods, "parameters")
		for method, node := range methods {
			var operation struct {
				Role staff.Role `yaml:"x-role"`
			}
			require.NoError(t, node.Decode(&operation))
			roles[strings.ToUpper(method)+" "+parameter.ReplaceAllString(path, ":$1")] = operation.Role
		}
	}
	return roles
}
