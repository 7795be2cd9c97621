package document_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/blob"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

const pdf = "%PDF-1.4 M12345678"

type office struct {
	*document.Service
	hr  actor.Actor
	dir string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newOffice(t testing.TB) office {
	dir := t.TempDir()
	return office{
		Service: &document.Service{
			DB: dbtest.Open(t), Ring: seal.NewRing(must(seal.ParseKey(seal.NewSecret(), ""))), Blobs: must(blob.Open(t.Context(), "", dir)),
		},
		hr: actor.Actor{Company: actor.CompanyID{UUID: db.NewID()}, Type: actor.User, Role: actor.HR}, dir: dir,
	}
}

func (o office) hire(t testing.TB, name string) worker.Worker {
	return must((&worker.Service{DB: o.DB}).Create(t.Context(), o.hr, worker.Values{worker.DisplayName: name}))
}

func (o office) stagePDF(t testing.TB) document.Staged {
	return must(o.Stage(t.Context(), o.hr.Company, "a.pdf", strings.NewReader(pdf), document.Scans))
}

func (o office) blobs() []string {
	return must(filepath.Glob(filepath.Join(o.dir, blob.Folder, "*", "*")))
}

func TestFilesAreTypedByTheirBytes(t *testing.T) {
	o, largest := newOffice(t), append([]byte(pdf), make([]byte, document.MaxFileSize-len(pdf))...)
	for _, tt := range []struct {
		name, wantName string
		content        []byte
		wantErr        error
	}{
		{norm.NFD.String(`C:\스캔\여권.pdf`), "여권.pdf", []byte(pdf), nil},
		{"photo.exe", "photo.exe.pdf", largest, nil},
		{"계약서.hwpx", "계약서.hwpx", filetest.HWPX(""), nil},
		{"", "file.hwp", filetest.HWP(0, ""), nil},
		{"page.png", "", []byte("<html><script>"), document.ErrFileType},
		{"empty.pdf", "", nil, document.ErrFileType},
		{"big.pdf", "", append(largest, 0), document.ErrFileTooLarge},
	} {
		staged, err := o.Stage(t.Context(), o.hr.Company, tt.name, bytes.NewReader(tt.content), document.AnyFile)
		if !errors.Is(err, tt.wantErr) {
			t.Errorf("%s: %v, want %v", tt.name, err, tt.wantErr)
		}
		if err != nil {
			continue
		}
		kept := must(o.Keep(t.Context(), o.hr, staged, document.Use{Purpose: "test"}))
		f, content, err := o.Download(t.Context(), o.hr, kept.ID)
		if err != nil || f.Name != tt.wantName || f.Size != int64(len(tt.content)) || !bytes.Equal(must(io.ReadAll(content)), tt.content) {
			t.Fatalf("%s came back as %q, %d bytes, %v", tt.name, f.Name, f.Size, err)
		}
		content.Close()
		if tt.name == "계약서.hwpx" && f.MIMEType != "application/hwp+zip" {
			t.Errorf("the web client previews no %s", f.MIMEType)
		}
	}
	if len(o.blobs()) != 4 {
		t.Errorf("blobs = %v, want those of the 4 kept files", o.blobs())
	}
}

func TestSweepRemovesOnlyWhatNoRowOwns(t *testing.T) {
	ctx, o := t.Context(), newOffice(t)
	kept, crashed := must(o.Keep(ctx, o.hr, o.stagePDF(t), document.Use{Purpose: "test"})), o.stagePDF(t)
	for _, path := range o.blobs() {
		if strings.HasSuffix(path, crashed.ID.String()) {
			must(0, os.WriteFile(path+".1f.tmp", nil, 0o600))
		}
	}
	o.DB.Clock = func() time.Time { return time.Now().Add(2 * time.Hour) }
	uploading := o.stagePDF(t)
	must(0, o.Sweep(ctx))

	if len(o.blobs()) != 2 {
		t.Errorf("blobs = %v, want the kept one and the one being uploaded", o.blobs())
	}
	if _, err := o.Keep(ctx, o.hr, crashed, document.Use{Purpose: "test"}); err == nil {
		t.Error("a swept file got a row")
	}
	for _, f := range []document.File{kept, must(o.Keep(ctx, o.hr, uploading, document.Use{Purpose: "test"}))} {
		must(o.Content(ctx, f)).Close()
	}
}

func TestDocumentsAndReadiness(t *testing.T) {
	ctx, o := t.Context(), newOffice(t)
	w, other := o.hire(t, "셍 소카"), o.hire(t, "천웨이")
	add := func(kind document.Type, status document.Status, expiry calendar.Date) document.Document {
		return must(o.Create(ctx, o.hr, document.Document{WorkerID: w.ID, Type: kind, Status: status, Expiry: db.NullIfZero(expiry)}))
	}
	add(document.Passport, document.Verified, "2031-01-01")
	lost := add(document.Passport, document.Submitted, "2027-01-01")
	add(document.ARC, document.Verified, "2027-03-04")
	add(document.Contract, document.Submitted, "2027-03-05")
	add(document.Contract, document.Draft, "")
	must(o.Patch(ctx, o.hr, w.ID, lost.ID, 0, func(d *document.Document) { d.Status, d.Expiry = document.Missing, nil }))

	papers := must(document.OfWorker(ctx, o.DB, o.hr.Company, w.ID))
	got := papers.Readiness([]document.Type{document.Passport, document.ARC, document.Contract, document.Permit}, "2027-03-05")
	want := document.Readiness{
		Available: []document.Type{document.Contract}, Missing: []document.Type{document.Passport, document.Permit}, Expired: []document.Type{document.ARC},
	}
	if !reflect.DeepEqual(got, want) || papers.Status(document.ARC) != document.Verified || papers.Status(document.Permit) != document.Missing {
		t.Errorf("readiness = %v, want %v", got, want)
	}

	for filter, want := range map[document.Filter]int{
		{}: 5, {Status: document.Submitted}: 1, {Type: document.Passport}: 2, {ExpiryBefore: "2027-03-05"}: 1,
		{WorkerID: w.ID, Type: document.Contract}: 2, {WorkerID: other.ID}: 0,
	} {
		filter.Size = 20
		if page, total, err := o.List(ctx, o.hr, filter); err != nil || total != want || len(page) != want || want > 0 && page[0].WorkerName != "셍 소카" {
			t.Errorf("%+v: %d of %d, %v; want %d", filter, len(page), total, err, want)
		}
	}

	theirs := must(o.Keep(ctx, o.hr, o.stagePDF(t), document.Use{Purpose: "test", WorkerID: &other.ID}))
	attach := func(d *document.Document) { d.FileID = &theirs.ID }
	if _, err := o.Patch(ctx, o.hr, w.ID, lost.ID, 1, attach); !errors.Is(err, fault.ErrValidation) {
		t.Errorf("attaching another worker's file: %v", err)
	}
	if _, err := o.Patch(ctx, o.hr, w.ID, lost.ID, 0, attach); !errors.Is(err, document.ErrStale) {
		t.Errorf("a stale patch: %v", err)
	}
}
