package workers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/slotd/slotd/workflows"
)

// attributeCheck names a workflow, its type and a task queue that no worker serves.
const attributeCheck = "slotd-attribute-check"

// probeAttributes needs no operator's rights.
func (t *Temporal) probeAttributes(ctx context.Context) (found finding, err error) {
	allThere := t.searchBy(ctx, workflows.SearchAttributes...) == nil
	for _, key := range workflows.SearchAttributes {
		var obstacle error
		if !allThere {
			obstacle = t.searchBy(ctx, key)
		}
		if obstacle == nil && !slices.Contains(t.attributes.usable, key.GetName()) {
			obstacle = t.startWith(ctx, key)
		}
		if _, refused := errors.AsType[*serviceerror.InvalidArgument](obstacle); obstacle != nil && !refused {
			return found, fmt.Errorf("look for search attributes: %w", obstacle)
		}
		found.note(key, obstacle)
	}
	return found, nil
}

// searchBy shows that attributes exist: Temporal refuses a query that names one it lacks.
func (t *Temporal) searchBy(ctx context.Context, keys ...temporal.SearchAttributeKey) error {
	var terms []string
	for _, key := range keys {
		value := `"-"`
		if key.GetValueType() == enums.INDEXED_VALUE_TYPE_INT {
			value = "0"
		}
		terms = append(terms, key.GetName()+" = "+value)
	}
	request := &workflowservice.CountWorkflowExecutionsRequest{Namespace: t.namespace, Query: strings.Join(terms, " AND ")}
	_, err := t.client.WorkflowService().CountWorkflowExecutions(ctx, request)
	return err
}

// startWith shows that an attribute takes our values. A query cannot: it may compare a Keyword with a number.
func (t *Temporal) startWith(ctx context.Context, key temporal.SearchAttributeKey) error {
	value := temporal.NewSearchAttributeKeyKeyword(key.GetName()).ValueSet("-")
	if key.GetValueType() == enums.INDEXED_VALUE_TYPE_INT {
		value = temporal.NewSearchAttributeKeyInt64(key.GetName()).ValueSet(0)
	}
	_, err := t.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: attributeCheck, TaskQueue: attributeCheck, WorkflowExecutionTimeout: 10 * time.Second,
		TypedSearchAttributes: temporal.NewSearchAttributes(value),
	}, attributeCheck)
	return err
}
