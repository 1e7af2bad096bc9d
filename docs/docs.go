// Package docs is the manual. Tests hold the API against its OpenAPI files.
package docs

import "embed"

// OpenAPI has the files that describe the HTTP routes.
//
//go:embed openapi*.yaml
var OpenAPI embed.FS
