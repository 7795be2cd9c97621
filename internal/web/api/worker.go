package api

import (
	"cmp"
	"context"

	"github.com/oapi-codegen/nullable"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

func (s *Server) ListWorkers(ctx context.Context, req hrserver.ListWorkersRequestObject) (hrserver.ListWorkersResponseObject, error) {
	p := req.Params
	f := worker.Filter{
		Status: worker.Status(orZero(p.Status)), Language: orZero(p.Language), Name: orZero(p.Keyword),
		StayExpiryBefore: calendar.Date(orZero(cmp.Or(p.StayExpiryBefore, p.ExpiryBefore))),
	}
	f.Page, f.Size = paging(p.Page, p.Size)
	page, total, err := s.Workers.List(ctx, actor.From(ctx), f)
	return hrserver.ListWorkers200JSONResponse{Items: each(page, wireWorker), Page: f.Page, Size: f.Size, TotalElements: total}, err
}

func (s *Server) CreateWorker(ctx context.Context, req hrserver.CreateWorkerRequestObject) (hrserver.CreateWorkerResponseObject, error) {
	b := req.Body
	w, err := s.Workers.Create(ctx, actor.From(ctx), worker.Values{
		worker.DisplayName: b.DisplayName, worker.Nationality: orZero(b.NationalityCode),
		worker.Language: orZero(b.PreferredLanguage), worker.VisaType: orZero(b.VisaType),
		worker.StayExpiry: orZero(b.StayExpiryDate), worker.ContractStart: orZero(b.ContractStartDate), worker.ContractEnd: orZero(b.ContractEndDate),
		worker.PermitEnd: orZero(b.EmploymentPermitEndDate), worker.ActivityEnd: orZero(b.EmploymentActivityEndDate),
	})
	return hrserver.CreateWorker201JSONResponse(wireWorker(w)), err
}

func (s *Server) GetWorker(ctx context.Context, req hrserver.GetWorkerRequestObject) (hrserver.GetWorkerResponseObject, error) {
	w, err := s.Workers.Get(ctx, actor.From(ctx), req.WorkerID)
	return hrserver.GetWorker200JSONResponse(wireWorker(w)), err
}

func (s *Server) PatchWorker(ctx context.Context, req hrserver.PatchWorkerRequestObject) (hrserver.PatchWorkerResponseObject, error) {
	b, values := req.Body, worker.Values{}
	if b.DisplayName != nil {
		values[worker.DisplayName] = *b.DisplayName
	}
	if b.WorkStatus != nil {
		values[worker.WorkStatus] = string(*b.WorkStatus)
	}
	for field, value := range map[worker.Field]nullable.Nullable[string]{
		worker.Nationality: b.NationalityCode, worker.Language: b.PreferredLanguage, worker.VisaType: b.VisaType,
		worker.StayExpiry: b.StayExpiryDate, worker.ContractStart: b.ContractStartDate, worker.ContractEnd: b.ContractEndDate,
		worker.PermitEnd: b.EmploymentPermitEndDate, worker.ActivityEnd: b.EmploymentActivityEndDate,
	} {
		if value.IsSpecified() {
			values[field], _ = value.Get() // empty for null
		}
	}
	w, err := s.Workers.Patch(ctx, actor.From(ctx), req.WorkerID, int64(b.ExpectedVersion), values)
	return hrserver.PatchWorker200JSONResponse(wireWorker(w)), err
}

func wireWorker(w worker.Worker) hrapi.Worker {
	return hrapi.Worker{
		WorkerID: w.ID, CompanyID: w.Company.UUID, DisplayName: w.DisplayName, NationalityCode: w.Nationality,
		PreferredLanguage: w.Language, WorkStatus: hrapi.WorkStatus(w.Status), VisaType: w.VisaType,
		StayExpiryDate: (*string)(w.StayExpiry), ContractStartDate: (*string)(w.ContractStart), ContractEndDate: (*string)(w.ContractEnd),
		EmploymentPermitEndDate: (*string)(w.PermitEnd), EmploymentActivityEndDate: (*string)(w.ActivityEnd),
		CreatedAt: w.CreatedAt, UpdatedAt: w.UpdatedAt, Version: int(w.Version),
	}
}
