package console

import (
	"cmp"
	"strings"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

// changedFields names those of an event's fields that HR knows by name.
func changedFields(e audit.Event) string {
	var labels []string
	for name := range strings.SplitSeq(orZero(e.ChangeSummary), ", ") {
		slot, _ := catalog.Latest().Slot(name)
		labels = append(labels, cmp.Or(worker.Field(name).Label(), slot.Label))
	}
	return joined(labels...)
}

// auditTarget is the page of what was changed, or empty if it has none.
func auditTarget(e audit.Event) string {
	switch {
	case e.TargetType == "AI_RUN":
		return runAddress(e.TargetID)
	case e.TargetType == "CASE":
		return "/cases/" + e.TargetID.String()
	case e.TaskID != nil:
		return "/tasks/" + e.TaskID.String()
	}
	return ""
}
