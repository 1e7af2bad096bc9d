package apitest

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/slotd/slotd/docs"
)

// Object is a JSON object.
type Object = map[string]any

// The OpenAPI files of the merchant, the sports provider, the player and the back office. Each panics if its file is broken.
var (
	MerchantAPI = lazyDocument(merchantAPIFile)
	ProviderAPI = lazyDocument("openapi-provider.yaml")
	playerAPI   = lazyDocument("openapi-player.yaml")
	adminAPI    = lazyDocument("openapi-admin.yaml")
)

const merchantAPIFile = "openapi.yaml"

func lazyDocument(name string) func() *Document {
	return sync.OnceValue(func() *Document {
		d := &Document{url: "file:///" + name, compiler: jsonschema.NewCompiler()}
		d.compiler.AssertFormat()
		d.compiler.UseLoader(docsLoader{})
		var err error
		if d.root, err = (docsLoader{}).Load(d.url); err != nil {
			panic(err)
		}
		return d
	})
}

// Document holds real calls against an OpenAPI file. A place in it is a JSON pointer.
type Document struct {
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
	text, err := docs.OpenAPI.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var tree Object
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
	fields, _ := node.(Object)
	for _, child := range fields {
		closeObjects(child)
	}
	if fields["type"] == "object" {
		fields["additionalProperties"] = false
	}
}

func (d *Document) at(place string) any {
	node := d.root
	for _, key := range strings.Split(place, "/")[1:] {
		if list, isList := node.([]any); isList {
			index, _ := strconv.Atoi(key)
			node = list[index]
		} else {
			fields, _ := node.(Object)
			node = fields[strings.ReplaceAll(key, "~1", "/")]
		}
	}
	return node
}

func (d *Document) keys(place string) []string {
	fields, _ := d.at(place).(Object)
	return slices.Sorted(maps.Keys(fields))
}

// Actions returns the documented paths, without their slashes.
func (d *Document) Actions() (all []string) {
	for _, path := range d.keys("/paths") {
		all = append(all, path[1:])
	}
	return all
}

// Webhooks returns the names of the calls that slotd makes.
func (d *Document) Webhooks() []string { return d.keys("/webhooks") }

// Route returns a route that takes a POST.
func (d *Document) Route(action string) Operation {
	return Operation{d, "/paths/~1" + action + "/post"}
}

// Webhook returns a call that slotd makes.
func (d *Document) Webhook(action string) Operation {
	return Operation{d, "/webhooks/" + action + "/post"}
}

func (d *Document) checkBody(place, body string) error {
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

func (d *Document) checkValue(place string, value any) error {
	d.mu.Lock()
	schema, err := d.compiler.Compile(d.url + "#" + place)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// Operation is one route or webhook.
type Operation struct {
	*Document
	place string
}

// Headers returns those that a call must have.
func (o Operation) Headers() (names []string) {
	choices, own := o.at(o.place + "/security").([]any)
	if !own {
		choices, _ = o.at("/security").([]any)
	}
	schemes, _ := choices[0].(Object)
	for scheme := range schemes {
		names = append(names, fmt.Sprint(o.at("/components/securitySchemes/"+scheme+"/name")))
	}
	return names
}

// CheckRequest says how a request departs from the file.
func (o Operation) CheckRequest(header http.Header, body string) error {
	for _, name := range o.Headers() {
		if header.Get(name) == "" {
			return fmt.Errorf("the %s header is missing", name)
		}
	}
	return o.checkBody(o.place+"/requestBody", body)
}

// CheckResponse says how a response departs from the file.
func (o Operation) CheckResponse(status int, body string) error {
	return o.checkBody(fmt.Sprint(o.place, "/responses/", status), body)
}
