package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/phrasebook"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/web"
)

func workerRoutes(r routes) {
	r.get("/workers", listWorkers)
	r.get("/workers/:id", showWorker)
	w := r.only(writers)
	w.get("/workers/new", showNewWorker)
	w.post("/workers/new", createWorker, showNewWorker)
	w.get("/workers/export", exportWorkers)
	w.get("/workers/:id/edit", editWorker)
	w.post("/workers/:id/edit", saveWorker, editWorker)
	w.post("/workers/:id/documents", addDocument, showWorker)
	w.post("/workers/:id/stay", verifyStay, showWorker)
	w.post("/workers/:id/due", moveDeadline, showWorker)
	w.get("/workers/:id/archive", showArchive)
	w.post("/workers/:id/archive", archiveWorker, showArchive)
	a := r.only(admins)
	a.get("/workers/archived", showArchived)
	a.get("/workers/:id/erase", showErase)
	a.post("/workers/:id/erase", eraseWorker, showErase)
}

func workerAddress(id uuid.UUID) string { return "/workers/" + id.String() }

// manualRoute is where HR makes a case without AI.
func manualRoute(workerID *uuid.UUID) string {
	if workerID == nil {
		return "/cases/new"
	}
	return "/cases/new?worker=" + workerID.String()
}

func listWorkers(v *visit) error {
	page, total, err := v.Workers.List(v.ctx, v.by, worker.Filter{
		Name: v.query("q"), Status: worker.Status(v.query("status")), Page: v.page(), Size: pageSize,
	})
	if err != nil {
		return err
	}
	return v.show("/workers", "근로자", workersPage(page, total))
}

func exportWorkers(v *visit) error {
	file, err := v.Roster.Export(v.ctx, v.by, v.query("format") == "csv")
	if err != nil {
		return err
	}
	return web.DownloadOf(file).Send(v.Response())
}

func showNewWorker(v *visit) error {
	return v.show("/workers", "근로자 등록", workerFormPage(worker.Worker{Status: worker.Active}))
}

func editWorker(v *visit) error {
	w, err := v.Workers.Get(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	return v.show("/workers", "근로자 정보 수정", workerFormPage(w))
}

func (v *visit) workerValues() worker.Values {
	values := worker.Values{}
	for _, f := range worker.Fields {
		if v.form.Has(string(f)) {
			values[f] = v.value(string(f))
		}
	}
	return values
}

func createWorker(v *visit) error {
	w, err := v.Workers.Create(v.ctx, v.by, v.workerValues())
	if err != nil {
		return err
	}
	return v.done(workerAddress(w.ID), "근로자를 등록했습니다.")
}

func saveWorker(v *visit) error {
	w, err := v.Workers.Patch(v.ctx, v.by, v.id("id"), int64(v.number("version")), v.workerValues())
	if err != nil {
		return err
	}
	return v.done(workerAddress(w.ID), "저장했습니다.")
}

func addDocument(v *visit) error {
	if err := v.createDocument(v.id("id"), nil); err != nil {
		return err
	}
	return v.done(workerAddress(v.id("id")), "서류를 등록했습니다.")
}

// createDocument adds the posted document, with its file if one was chosen.
func (v *visit) createDocument(workerID uuid.UUID, taskID *uuid.UUID) (err error) {
	d := document.Document{WorkerID: workerID, TaskID: taskID, Type: document.Type(v.value("document_type")), Status: document.Status(v.value("submission_status"))}
	if d.Expiry, err = v.date("expiry_date"); err != nil {
		return err
	}
	if d.Type.Label() == "" {
		return fault.ErrValidation.At("document_type", "서류 종류를 골라 주세요.")
	}
	if v.hasFile("file") {
		file, err := v.keepFile("file", document.AnyFile, document.Use{Purpose: string(d.Type), WorkerID: &d.WorkerID})
		if err != nil {
			return err
		}
		d.FileID = &file.ID
	}
	_, err = v.Documents.Create(v.ctx, v.by, d)
	return err
}

func workerField(w worker.Worker, name worker.Field) field {
	f := field{Name: string(name), Label: name.Label(), Value: w.Value(name), Required: name == worker.DisplayName}
	switch {
	case name.IsDate():
		f.Type = "date"
	case name == worker.Nationality:
		f.Value, f.Attrs = worker.CountryName(w.Nationality), templ.Attributes{"placeholder": "예: 베트남"}
	case name == worker.VisaType:
		f.Attrs = templ.Attributes{"placeholder": "예: E-9"}
	case name == worker.WorkStatus:
		f.Options = optionsOf("", worker.Statuses...)
	case name == worker.Language:
		f.Options, f.Hint = []option{{"", "정하지 않음"}}, "근로자에게 보내는 안내에 씁니다."
		tags := phrasebook.Languages()
		if recorded := phrasebook.Language(w.Language); recorded != "" && !slices.Contains(tags, recorded) {
			tags = append(tags, recorded)
		}
		for _, tag := range tags {
			f.Options = append(f.Options, option{string(tag), languageName(string(tag))})
		}
	}
	return f
}

// fieldText is a worker's value as HR reads it.
func fieldText(f worker.Field, value string) string {
	switch {
	case value == "":
		return blank
	case f.IsDate():
		return dayText(calendar.Date(value))
	case f == worker.Nationality:
		return cmp.Or(worker.CountryName(value), value)
	case f == worker.Language:
		return languageName(value)
	case f == worker.WorkStatus:
		return label(worker.Status(value))
	}
	return value
}

func languageName(tag string) string {
	if tag == string(phrasebook.EasyKorean) {
		return "쉬운 한국어"
	}
	if parsed, err := language.Parse(tag); err == nil {
		return cmp.Or(display.Korean.Languages().Name(parsed), tag)
	}
	return tag
}

// origin is a worker's nationality and visa, as far as they are recorded.
func origin(w worker.Worker) string {
	return joined(worker.CountryName(w.Nationality), orZero(w.VisaType))
}

// describe tells a worker from their namesakes.
func describe(w worker.Worker) string {
	parts := []string{origin(w), label(w.Status)}
	for _, f := range []worker.Field{worker.StayExpiry, worker.ContractEnd} {
		if day := w.Value(f); day != "" {
			parts = append(parts, f.Label()+" "+fieldText(f, day))
		}
	}
	return joined(parts...)
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
