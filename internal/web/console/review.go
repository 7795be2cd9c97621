package console

import (
	"path"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func documentRoutes(r routes) {
	r.get("/documents/:id", showDocument)
	for action, act := range map[string]handler{
		"edit": editDocument, "read": startReading, "type": typeReading, "approve": approveReading, "reject": rejectReading, "expiry": applyExpiry,
	} {
		r.only(writers).post("/documents/:id/"+action, act, showDocument)
	}
}

func documentAddress(id uuid.UUID) string { return "/documents/" + id.String() }

// paperView is a document's page.
type paperView struct {
	document.Listed
	File     *document.File
	Readable bool // an identity paper, and a member who may see its values
	Reading  ocr.View
}

func (p paperView) path(action string) string { return documentAddress(p.ID) + "/" + action }

// name is the document's type or, for a draft, its form: several are filed as one type.
func (p paperView) name() string {
	if p.Source != document.AIGenerated || p.File == nil {
		return label(p.Type)
	}
	return strings.TrimPrefix(strings.TrimSuffix(p.File.Name, path.Ext(p.File.Name)), p.WorkerName+" ")
}

func showDocument(v *visit) (err error) {
	var p paperView
	if p.Listed, p.File, err = v.Documents.Get(v.ctx, v.by, v.id("id")); err != nil {
		return err
	}
	if p.Readable = ocr.Fields(p.Type) != nil && v.by.MayWrite() == nil; p.Readable {
		if p.Reading, err = v.latestReading(); err != nil {
			return err
		}
	}
	return v.show("/workers", p.WorkerName+" "+p.name(), documentPage(p))
}

func editDocument(v *visit) error {
	known, _, err := v.Documents.Get(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	expiry, err := v.date("expiry_date")
	if err != nil {
		return err
	}
	fileID := known.FileID
	if v.hasFile("file") {
		file, err := v.keepFile("file", document.AnyFile, document.Use{Purpose: string(known.Type), WorkerID: &known.WorkerID})
		if err != nil {
			return err
		}
		fileID = &file.ID
	}
	_, err = v.Documents.Patch(v.ctx, v.by, known.WorkerID, known.ID, int64(v.number("version")), func(d *document.Document) {
		d.Status, d.Expiry, d.Note, d.FileID = document.Status(v.value("submission_status")), expiry, db.NullIfZero(v.value("note")), fileID
	})
	return v.backToDocument(err, "서류 정보를 저장했습니다.")
}
