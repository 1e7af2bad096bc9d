package apitest

import (
	"errors"
	"flag"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// exchange is a request and its response, with both bodies.
type exchange struct {
	request  *http.Request
	sent     string
	response *http.Response
	answer   string
}

// assertDocumented holds a call to a player's or the back office's route against its OpenAPI file. Other calls pass.
func assertDocumented(t *testing.T, x exchange) {
	t.Helper()
	o, inPath, found := x.operation()
	if !found || x.response.StatusCode == http.StatusBadGateway { // That is a load balancer's answer.
		return
	}
	assert.NoError(t, o.checkExchange(x, inPath), "%s %s: %.2000s", x.request.Method, x.request.URL.Path, x.answer)
	if x.response.StatusCode == http.StatusOK {
		o.served.Store(o.place, true)
	}
}

// CheckEveryOperationWasServed fails if no test has held some operation's 200 against its file. It judges only a run of all tests.
func CheckEveryOperationWasServed() (err error) {
	for _, filter := range []string{"test.run", "test.skip", "test.list"} {
		if flag.Lookup(filter).Value.String() != "" {
			return nil
		}
	}
	for _, d := range []*Document{playerAPI(), adminAPI()} {
		for _, path := range d.keys("/paths") {
			for _, method := range d.keys(pathPlace(path)) {
				if _, served := d.served.Load(pathPlace(path) + "/" + method); !served && method != "parameters" {
					err = errors.Join(err, fmt.Errorf("no test got a 200 from %s %s", strings.ToUpper(method), path))
				}
			}
		}
	}
	return err
}

func pathPlace(path string) string { return "/paths/" + strings.ReplaceAll(path, "/", "~1") }

// operation returns the one that was called, and the parameters in its path.
func (x exchange) operation() (o Operation, inPath map[string]string, found bool) {
	d := playerAPI()
	path, isAdmin := strings.CutPrefix(x.request.URL.Path, "/api")
	if isAdmin {
		d = adminAPI()
	}
	for _, template := range d.keys("/paths") {
		o = Operation{d, pathPlace(template) + "/" + strings.ToLower(x.request.Method)}
		if inPath, found = matchPath(template, path); found && d.at(o.place) != nil {
			return o, inPath, true
		}
	}
	return Operation{}, nil, false
}

func matchPath(template, path string) (parameters map[string]string, matches bool) {
	want, got := strings.Split(template, "/"), strings.Split(path, "/")
	if len(want) != len(got) {
		return nil, false
	}
	parameters = map[string]string{}
	for i, segment := range want {
		if strings.HasPrefix(segment, "{") {
			parameters[strings.Trim(segment, "{}")] = got[i]
		} else if segment != got[i] {
			return nil, false
		}
	}
	return parameters, true
}

// checkExchange checks a request only if it was accepted, since tests send bad ones on purpose.
func (o Operation) checkExchange(x exchange, inPath map[string]string) error {
	if x.response.StatusCode >= http.StatusBadRequest {
		return o.checkBody(o.place+"/responses/default", x.answer)
	}
	given := x.request.URL.Query()
	for name, value := range inPath {
		given.Set(name, value)
	}
	err := o.checkParameters(given)
	if o.at(o.place+"/requestBody") != nil {
		err = errors.Join(err, o.checkBody(o.place+"/requestBody", x.sent))
	}
	kind, _, _ := mime.ParseMediaType(x.response.Header.Get("Content-Type"))
	if kind == "application/json" {
		return errors.Join(err, o.CheckResponse(x.response.StatusCode, x.answer))
	}
	if o.at(fmt.Sprint(o.place, "/responses/", x.response.StatusCode, "/content/", strings.ReplaceAll(kind, "/", "~1"))) == nil {
		return errors.Join(err, fmt.Errorf("a response of type %q is not documented", kind))
	}
	return err
}

func (o Operation) checkParameters(given url.Values) (err error) {
	for _, owner := range []string{o.place[:strings.LastIndex(o.place, "/")], o.place} {
		list, _ := o.at(owner + "/parameters").([]any)
		for i := range list {
			place := fmt.Sprint(owner, "/parameters/", i)
			name := fmt.Sprint(o.at(place + "/name"))
			if fault := o.checkParameter(place, given[name]); fault != nil {
				err = errors.Join(err, fmt.Errorf("parameter %s: %w", name, fault))
			}
			given.Del(name)
		}
	}
	for name := range given {
		err = errors.Join(err, fmt.Errorf("parameter %s is not documented", name))
	}
	return err
}

func (o Operation) checkParameter(place string, values []string) error {
	if len(values) == 0 {
		if required, _ := o.at(place + "/required").(bool); required {
			return errors.New("missing")
		}
		return nil
	}
	if number, err := strconv.ParseInt(values[0], 10, 64); err == nil && o.at(place+"/schema/type") == "integer" {
		return o.checkValue(place+"/schema", number)
	}
	return o.checkValue(place+"/schema", values[0])
}
