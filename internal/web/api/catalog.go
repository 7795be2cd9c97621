package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/catalog"
)

func (s *Server) GetWorkflowCatalog(context.Context, hrserver.GetWorkflowCatalogRequestObject) (hrserver.GetWorkflowCatalogResponseObject, error) {
	latest := catalog.Latest()
	return hrserver.GetWorkflowCatalog200JSONResponse{
		BundleID: "munjigi-workflows", BundleVersion: latest.Version, BundleStatus: "ACTIVE",
		SourceRepository: "github.com/munjigi/munjigi", GeneratedAt: s.DB.Now(), Workflows: each(latest.Workflows, wireWorkflow),
	}, nil
}

func wireWorkflow(w catalog.Workflow) hrapi.CatalogWorkflow {
	return hrapi.CatalogWorkflow{
		WorkflowID: w.ID, Name: w.Label, Intent: w.Intent, Sensitivity: w.Sensitivity, SupportedTaskTypes: w.TaskTypes,
		RequiredSlots: w.RequiredSlots, AllowedSlotKeys: w.AllowedSlots, ResolvableSlotKeys: w.ResolvableSlots, CompletionEvidence: w.CompletionEvidence,
		ChecklistItems: each(w.Checklist, func(item catalog.ChecklistItem) hrapi.CatalogChecklistItem {
			return hrapi.CatalogChecklistItem{ItemCode: item.Code, Label: item.Label, Required: item.Required}
		}),
	}
}
