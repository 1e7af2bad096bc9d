package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/temporal"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/slotd/slotd/workflows"
)

const (
	attributesInterval = 5 * time.Second
	// checkLife is less than a Temporal needs to be wiped and come back, so no look vouches for its successor.
	checkLife = time.Second
	// forbiddenInterval spares a Temporal that guards its operator service from being asked all the time.
	forbiddenInterval = 10 * time.Minute
)

// attributes is what this process knows of the namespace's search attributes.
type attributes struct {
	mu      sync.Mutex
	until   time.Time // The last look holds until then.
	usable  []string  // What it showed; nothing, if it failed.
	failure error

	forbiddenUntil time.Time
	warned         bool
}

// Searchable reports whether a workflow may set all of slotd's search attributes.
func (t *Temporal) Searchable(ctx context.Context) bool {
	return len(t.usableAttributes(ctx)) == len(workflows.SearchAttributes)
}

// usableAttributes names only what a look has just shown, since setting any other would fail the workflow's task.
func (t *Temporal) usableAttributes(ctx context.Context) []string {
	usable, _ := t.checkAttributes(ctx) // The loop reports what fails.
	return usable
}

// keepSearchAttributes is a loop, because Temporal may be wiped.
func (t *Temporal) keepSearchAttributes(ctx context.Context) error {
	_, err := t.checkAttributes(ctx)
	return err
}

// checkAttributes adds those that the namespace lacks, or where it may not, as on Temporal Cloud, looks whether somebody has.
func (t *Temporal) checkAttributes(ctx context.Context) ([]string, error) {
	a := &t.attributes
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Now().Before(a.until) {
		return a.usable, a.failure
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	found, err := t.findAttributes(ctx)
	if err != nil {
		a.usable, a.failure, a.until = nil, err, time.Now().Add(attributesInterval)
		return nil, err
	}
	if len(found.obstacles) > 0 && !a.warned {
		t.log.Warn("make slotd's search attributes by hand: transfers go on, but cannot be searched for by these", zap.Error(errors.Join(found.obstacles...)))
	}
	a.usable, a.failure, a.until, a.warned = found.usable, nil, time.Now().Add(checkLife), len(found.obstacles) > 0
	return a.usable, nil
}

// finding is what a look showed: the attributes that can be set, and why each other cannot.
type finding struct {
	usable    []string
	obstacles []error
}

func (f *finding) note(key temporal.SearchAttributeKey, obstacle error) {
	if obstacle == nil {
		f.usable = append(f.usable, key.GetName())
	} else {
		f.obstacles = append(f.obstacles, fmt.Errorf("%s of type %s: %w", key.GetName(), key.GetValueType(), obstacle))
	}
}

func (t *Temporal) findAttributes(ctx context.Context) (finding, error) {
	if err := t.connect(ctx); err != nil {
		return finding{}, err
	}
	if time.Now().After(t.attributes.forbiddenUntil) {
		if found, err := t.addAttributes(ctx); !isForbidden(err) {
			return found, err
		}
		t.attributes.forbiddenUntil = time.Now().Add(forbiddenInterval)
	}
	return t.probeAttributes(ctx)
}

func isForbidden(err error) bool {
	code := status.Code(err)
	if refusal, ok := errors.AsType[serviceerror.ServiceError](err); ok {
		code = refusal.Status().Code()
	}
	return code == codes.PermissionDenied || code == codes.Unauthenticated || code == codes.Unimplemented
}

// addAttributes adds them one by one, since Temporal has few slots of each type, and refuses a request as a whole.
func (t *Temporal) addAttributes(ctx context.Context) (found finding, err error) {
	types, err := t.listAttributes(ctx)
	if err != nil {
		return found, err
	}
	refusals := map[string]error{}
	for _, key := range workflows.SearchAttributes {
		if _, known := types[key.GetName()]; known {
			continue
		}
		_, refusal := t.client.OperatorService().AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{
			Namespace: t.namespace, SearchAttributes: map[string]enums.IndexedValueType{key.GetName(): key.GetValueType()},
		})
		refusals[key.GetName()] = refusal
	}
	if len(refusals) > 0 { // Whatever the answers were: another worker may have been adding them too.
		if types, err = t.listAttributes(ctx); err != nil {
			return found, err
		}
	}
	for _, key := range workflows.SearchAttributes {
		switch kind, known := types[key.GetName()]; {
		case !known:
			found.note(key, cmp.Or(refusals[key.GetName()], errors.New("it was added, but is not listed")))
		case kind != key.GetValueType():
			found.note(key, fmt.Errorf("the namespace has it as %s", kind))
		default:
			found.note(key, nil)
		}
	}
	return found, nil
}

func (t *Temporal) listAttributes(ctx context.Context) (map[string]enums.IndexedValueType, error) {
	known, err := t.client.OperatorService().ListSearchAttributes(ctx, &operatorservice.ListSearchAttributesRequest{Namespace: t.namespace})
	if err != nil {
		return nil, fmt.Errorf("list search attributes: %w", err)
	}
	return known.GetCustomAttributes(), nil
}
