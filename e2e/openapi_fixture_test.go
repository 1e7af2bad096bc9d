package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

// object is a JSON object.
type object = map[string]any

// The OpenAPI files of the merchant, the player and the back office. Each panics if its file is broken.
var (
	openAPI   = lazyAPIDocument(merchantAPIFile)
	playerAPI = lazyAPIDocument("openapi-player.yaml")
	adminAPI  = lazyAPIDocument("openapi-admin.yaml")
)

const merchantAPIFile = "openapi.yaml"

func lazyAPIDocument(name string) func() *apiDocument {
	return sync.OnceValue(func() *apiDocument {
		d := &apiDocument{url: "file:///" + name, compiler: jsonschema.NewCompiler()}
		d.compiler.AssertFormat()
		d.compiler.UseLoader(docsLoader{})
		var err error
		if d.root, err = (docsLoader{}).Load(d.url); err != nil {
			panic(err)
		}
		return d
	})
}

// apiDocument holds real calls against an OpenAPI file. A place in it is a JSON pointer.
type apiDocument struct {
	url      string
	root     any
	mu       sync.Mutex // Guards the compiler.
	compiler *jsonschema.Compiler
	served   sync.Map // Holds the place of each operation that has answered with a 200.
}

// docsLoader reads the files in docs, which refer to each other by name.
type docsLoader struct{}

func (docsLoader) Load(url string) (any, error) {
	name := strings.TrimPrefix(url, "file:///")
	text, err := os.ReadFile("../docs/" + name)
	if err != nil {
		return nil, err
	}
	var tree object
	if err := yaml.Unmarshal(text, &tree); err != nil {
		return nil, err
	}
	if name == merchantAPIFile {
		closeObjects(tree)
	}
	if text, err = json.Marshal(tree); err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(text))
}

// closeObjects makes an undocumented field a fault. The merchant's file allows them, so that a new one breaks no merchant.
func closeObjects(node any) {
	fields, _ := node.(object)
	for _, child := range fields {
		closeObjects(child)
	}
	if fields["type"] == "object" {
		fields["additionalProperties"] = false
	}
}

func (d *apiDocument) at(place string) any {
	node := d.root
	for _, key := range strings.Split(place, "/")[1:] {
		if list, isList := node.([]any); isList {
			index, _ := strconv.Atoi(key)
			node = list[index]
		} else {
			fields, _ := node.(object)
			node = fields[strings.ReplaceAll(key, "~1", "/")]
		}
	}
	return node
}

func (d *apiDocument) keys(place string) []string {
	fields, _ := d.at(place).(object)
	return slices.Sorted(maps.Keys(fields))
}

// actions returns the documented paths, without their slashes.
func (d *apiDocument) actions() (all []string) {
	for _, path := range d.keys("/paths") {
		all = append(all, path[1:])
	}
	return all
}

func (d *apiDocument) route(action string) operation {
	return operation{d, "/paths/~1" + action + "/post"}
}

func (d *apiDocument) webhook(action string) operation {
	return operation{d, "/webhooks/" + action + "/post"}
}

func (d *apiDocument) checkBody(place, body string) error {
	if ref, ok := d.at(place + "/$ref").(string); ok {
		place = strings.TrimPrefix(ref, "#")
	}
	if d.at(place) == nil {
		return fmt.Errorf("%s is not documented", place)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(body))
	if err != nil {
		return err
	}
	return d.checkValue(place+"/content/application~1json/schema", value)
}

func (d *apiDocument) checkValue(place string, value any) error {
	d.mu.Lock()
	schema, err := d.compiler.Compile(d.url + "#" + place)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// operation is one route or webhook.
type operation struct {
	*apiDocument
	place string
}

// headers returns those that a call must have.
func (o operation) headers() (names []string) {
	choices, own := o.at(o.place + "/security").([]any)
	if !own {
		choices, _ = o.at("/security").([]any)
	}
	schemes, _ := choices[0].(object)
	for scheme := range schemes {
		names = append(names, fmt.Sprint(o.at("/components/securitySchemes/"+scheme+"/name")))
	}
	return names
}

func (o operation) checkRequest(header http.Header, body string) error {
	for _, name := range o.headers() {
		if header.Get(name) == "" {
			return fmt.Errorf("the %s header is missing", name)
		}
	}
	return o.checkBody(o.place+"/requestBody", body)
}

func (o operation) checkResponse(status int, body string) error {
	return o.checkBody(fmt.Sprint(o.place, "/responses/", status), body)
}
