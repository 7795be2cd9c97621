package airun

import (
	"context"
	"slices"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

const workerSlot = "worker_id"

// lookUpFirst answers PLAN: it finds the one worker and reads the slots that
// were asked for, or fails the run.
func (s *Service) lookUpFirst(ctx context.Context, run *Run, keys []string) error {
	run.Keys, run.Lookups = keys, 1
	workflow := run.Plan.Workflow()
	if len(forbidden(workflow, keys)) > 0 {
		run.fail(ForbiddenField)
		return nil
	}
	if !workflow.Allows(workerSlot) {
		run.fail(UnsupportedWorkflow)
		return nil
	}
	match, err := worker.Lookup(ctx, s.db, run.Company, run.Plan.Target, run.Instruction)
	if err != nil {
		return err
	}
	if match.Outcome == worker.Found {
		return run.read(ctx, s.db, match.Worker)
	}
	run.fail(Code(match.Outcome))
	for _, near := range match.Near {
		run.Near = append(run.Near, near.ID)
	}
	return nil
}

// lookUpAgain answers an ANALYZE that wants more. When the look-ups are used
// up, HR is asked for what is still unknown.
func (s *Service) lookUpAgain(ctx context.Context, run *Run, need *runtimeapi.ContextRequirement) error {
	workflow := run.Plan.Workflow()
	if len(forbidden(workflow, need.RequiredFieldKeys)) > 0 {
		run.fail(ForbiddenField)
		return nil
	}
	if need.TargetDisplayName != run.Plan.Target {
		match, err := worker.Lookup(ctx, s.db, run.Company, need.TargetDisplayName, run.Instruction)
		if err != nil {
			return err
		}
		if match.Outcome != worker.Found || match.Worker.ID != *run.WorkerID {
			run.fail(TargetChanged)
			return nil
		}
	}
	keys := union(run.Keys, need.RequiredFieldKeys)
	if run.Lookups < maxLookups {
		run.Keys, run.Lookups = keys, run.Lookups+1
		return run.reread(ctx, s.db)
	}
	known := run.known()
	unknown := slices.DeleteFunc(union(keys, workflow.RequiredSlots), func(key string) bool {
		return key == workerSlot || known[key] != ""
	})
	if len(unknown) == 0 {
		run.fail(ContextRoundLimit)
		return nil
	}
	run.succeed(NeedsInfo)
	run.ask(unknown)
	return nil
}

// forbidden is the keys that the planned workflow may not ask the server for.
// Every ANALYZE carries the worker's id, so that one is never forbidden.
func forbidden(workflow catalog.Workflow, keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return key == workerSlot || slices.Contains(workflow.ResolvableSlots, key)
	})
}

// reread refreshes the record's values, which HR may have changed meanwhile.
func (r *Run) reread(ctx context.Context, q db.Querier) error {
	w, err := worker.Find(ctx, q, r.Company, *r.WorkerID)
	if err != nil {
		return err
	}
	return r.read(ctx, q, w)
}

// read is the only way from a key to the records. A key with no stored value
// is missing: it stays among the Keys and is left out of the Record.
func (r *Run) read(ctx context.Context, q db.Querier, w worker.Worker) (err error) {
	var papers document.Papers
	if slices.Contains(r.Keys, "passport_status") || slices.Contains(r.Keys, "arc_status") {
		if papers, err = document.OfWorker(ctx, q, r.Company, w.ID); err != nil {
			return err
		}
	}
	r.WorkerID, r.Record = &w.ID, map[string]string{}
	for _, key := range r.Keys {
		var value string
		switch key {
		case workerSlot:
			value = w.ID.String()
		case "stay_expiry_date":
			value = w.Value(worker.StayExpiry)
		case "contract_end_date":
			value = w.Value(worker.ContractEnd)
		case "passport_status":
			value = string(papers.Status(document.Passport))
		case "arc_status":
			value = string(papers.Status(document.ARC))
		}
		if value != "" {
			r.Record[key] = value
		}
	}
	return nil
}
