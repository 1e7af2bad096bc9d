package workers

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/slotd/slotd/workflows"
)

const (
	attributesRest = 5 * time.Second
	// handMadeRest is long, because a Temporal that guards its operator service is not one that gets wiped.
	handMadeRest = 10 * time.Minute
)

var errNoAttributes = errors.New("the namespace lacks a search attribute")

// attributes is what this process knows of the namespace's search attributes.
type attributes struct {
	missing atomic.Bool // And slotd may not add them.

	mu      sync.Mutex
	until   time.Time // The last look holds until then.
	failure error     // Of the last look.
}

// Searchable reports whether a workflow may set slotd's search attributes. A
// wrong yes only fails a workflow task, which asks again when it is retried.
func (t *Temporal) Searchable(ctx context.Context) bool {
	_ = t.keepSearchAttributes(ctx) // The loop reports what fails.
	return !t.attributes.missing.Load()
}

// keepSearchAttributes adds those that the namespace lacks, or where it may not, as on
// Temporal Cloud, looks whether somebody has. It is a loop, because Temporal may be wiped.
func (t *Temporal) keepSearchAttributes(ctx context.Context) error {
	a := &t.attributes
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Now().Before(a.until) {
		return a.failure
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	rest, err := attributesRest, t.addSearchAttributes(ctx)
	if isForbidden(err) {
		if err = t.searchByAttributes(ctx); err == nil {
			rest = handMadeRest
		}
	}
	switch {
	case err == nil:
		a.missing.Store(false)
	case errors.Is(err, errNoAttributes):
		if !a.missing.Swap(true) {
			t.log.Warn("create slotd's search attributes by hand: transfers go on, but cannot be searched for", zap.Error(err))
		}
		err = nil
	}
	a.until, a.failure = time.Now().Add(rest), err
	return err
}

func isForbidden(err error) bool {
	code := status.Code(err)
	if refusal, ok := errors.AsType[serviceerror.ServiceError](err); ok {
		code = refusal.Status().Code()
	}
	return code == codes.PermissionDenied || code == codes.Unauthenticated || code == codes.Unimplemented
}

func (t *Temporal) addSearchAttributes(ctx context.Context) error {
	operator := t.client.OperatorService()
	known, err := operator.ListSearchAttributes(ctx, &operatorservice.ListSearchAttributesRequest{Namespace: t.namespace})
	if err != nil {
		return fmt.Errorf("list search attributes: %w", err)
	}
	missing := map[string]enums.IndexedValueType{}
	for _, key := range workflows.SearchAttributes {
		if _, ok := known.GetCustomAttributes()[key.GetName()]; !ok {
			missing[key.GetName()] = key.GetValueType()
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if _, err := operator.AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{Namespace: t.namespace, SearchAttributes: missing}); err != nil {
		return fmt.Errorf("add search attributes: %w", err)
	}
	return nil
}

// searchByAttributes needs no operator's rights: Temporal refuses a query that names an attribute it lacks.
func (t *Temporal) searchByAttributes(ctx context.Context) error {
	var terms []string
	for _, key := range workflows.SearchAttributes {
		value := `"-"`
		if key.GetValueType() == enums.INDEXED_VALUE_TYPE_INT {
			value = "0"
		}
		terms = append(terms, key.GetName()+" = "+value)
	}
	request := &workflowservice.CountWorkflowExecutionsRequest{Namespace: t.namespace, Query: strings.Join(terms, " AND ")}
	_, err := t.client.WorkflowService().CountWorkflowExecutions(ctx, request)
	if _, invalid := errors.AsType[*serviceerror.InvalidArgument](err); invalid {
		return fmt.Errorf("%w: %w", errNoAttributes, err)
	}
	if err != nil {
		return fmt.Errorf("look for search attributes: %w", err)
	}
	return nil
}
