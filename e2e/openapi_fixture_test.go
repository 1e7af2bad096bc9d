package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

// object is a JSON object.
type object = map[string]any

// openAPI is docs/openapi.yaml. It panics if the file is broken.
var openAPI = sync.OnceValue(func() *apiDocument {
	d, err := loadAPIDocument("../docs/openapi.yaml")
	if err != nil {
		panic(err)
	}
	return d
})

// apiDocument holds real calls against an OpenAPI file. A place in it is a JSON pointer.
type apiDocument struct {
	root     any
	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

func loadAPIDocument(path string) (*apiDocument, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var tree object
	if err := yaml.Unmarshal(text, &tree); err != nil {
		return nil, err
	}
	closeObjects(tree)
	if text, err = json.Marshal(tree); err != nil {
		return nil, err
	}
	d := &apiDocument{compiler: jsonschema.NewCompiler()}
	if d.root, err = jsonschema.UnmarshalJSON(bytes.NewReader(text)); err != nil {
		return nil, err
	}
	d.compiler.AssertFormat()
	return d, d.compiler.AddResource("openapi.json", d.root)
}

// closeObjects makes an undocumented field a fault. The file itself allows them, so that a new one breaks no merchant.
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
		fields, _ := node.(object)
		node = fields[strings.ReplaceAll(key, "~1", "/")]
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
	d.mu.Lock()
	defer d.mu.Unlock()
	schema, err := d.compiler.Compile("openapi.json#" + place + "/content/application~1json/schema")
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(body))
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
