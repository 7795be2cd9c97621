package app_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

func TestRotationCoversEverySealedColumnAndCanBeResumed(t *testing.T) {
	t.Parallel()
	oldOCR, newOCR, fresh, ctx := seal.NewSecret(), seal.NewSecret(), seal.NewSecret(), t.Context()
	o := newOffice(t, "OCR_RESULT_ENCRYPTION_KEY_BASE64="+oldOCR)
	o.plant("응웬반안", "KEPTMARK")
	want := contents(t, o.App.App)
	noError(t, o.DB.Dump(ctx, func(rows db.Rows) error {
		for _, name := range rows.Columns {
			covered := slices.ContainsFunc(app.SealedColumns, func(c seal.Column) bool { return c.Table == rows.Table && c.Name == name })
			if strings.HasPrefix(name, "sealed_") && (!covered || o.count(rows.Table+" WHERE "+name+" IS NOT NULL") == 0) {
				t.Errorf("%s.%s is not in SealedColumns, or this test puts no value in it", rows.Table, name)
			}
		}
		return nil
	}))

	if _, err := app.RotateKey(ctx, o.Settings); err == nil {
		t.Error("a rotation with no second key passed for done")
	}
	next := o.beside("MUNJIGI_SECRET_KEY="+fresh, "MUNJIGI_OTHER_SECRET_KEYS="+o.Settings.SecretKey,
		"OCR_RESULT_ENCRYPTION_KEY_BASE64="+newOCR, "OCR_RESULT_KEY_VERSION=v2", "OCR_RESULT_PREVIOUS_KEYS=v1:"+oldOCR)
	apptest.OK(next.company.HR.GetMeWithResponse(ctx))(t) // a login from before
	if _, err := app.RotateKey(ctx, next.Settings); !errors.Is(err, seal.ErrStillSealing) {
		t.Fatalf("beside a server with the old key: %v", err)
	}
	o.Stop()

	// A value that cannot be opened stops the rotation half-way.
	var words []byte
	noError(t, o.DB.Get(ctx, &words, "SELECT sealed_words FROM worker_response"))
	exec(t, o.DB, "UPDATE worker_response SET sealed_words = ?", words[:len(words)-1])
	first, err := app.RotateKey(ctx, next.Settings)
	if !errors.Is(err, seal.ErrUnreadable) || first.Values == 0 {
		t.Fatalf("first rotation = %+v, %v", first, err)
	}
	alone := next.Settings
	alone.OtherKeys, alone.OCR.PreviousKeys = nil, nil
	if _, err := app.Open(ctx, alone, quiet, nil); err == nil {
		t.Fatal("the old keys could be dropped half-way")
	}
	exec(t, o.DB, "UPDATE worker_response SET sealed_words = ?", words)
	if second := must(app.RotateKey(ctx, next.Settings))(t); second.Values == 0 {
		t.Errorf("second rotation = %+v", second)
	}
	if third := must(app.RotateKey(ctx, next.Settings))(t); third.Values != 0 {
		t.Errorf("third rotation = %+v", third)
	}

	// A restart that still lists the old keys must not bring back the need for them.
	last := next.restart().restart("MUNJIGI_OTHER_SECRET_KEYS=", "OCR_RESULT_PREVIOUS_KEYS=")
	got := contents(t, last.App.App)
	delete(want, "seal_key")
	delete(got, "seal_key")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rotation changed values:\n%s", diff)
	}
	var reading []byte
	noError(t, o.DB.Get(ctx, &reading, "SELECT sealed_result FROM ocr_run LIMIT 1"))
	if seal.KeyOf(reading) != "v2" {
		t.Errorf("a reading is sealed with %q, not with its own key", seal.KeyOf(reading))
	}
	apptest.Refused(last.company.HR.GetMeWithResponse(ctx))(t, 401, "AUTHENTICATION_REQUIRED")
}

func TestRotationOfTheKeyFileSetsTheOldKeyAside(t *testing.T) {
	t.Parallel()
	ctx, dir := t.Context(), t.TempDir()
	o := newOffice(t, "MUNJIGI_DATABASE_URL=", "MUNJIGI_SECRET_KEY=", "MUNJIGI_DATA_DIR="+dir)
	o.upload("KEPTMARK", document.Use{})
	keys := func(path string) []string { return strings.Fields(string(must(os.ReadFile(path))(t))) }
	old := keys(filepath.Join(dir, app.KeyFile))[0]

	if _, err := app.RotateKey(ctx, o.Settings); !errors.Is(err, seal.ErrStillSealing) {
		t.Fatalf("before the restart: %v", err)
	}
	o.upload("MEANWHILE", document.Use{})
	o = o.restart()
	rotation := must(app.RotateKey(ctx, o.Settings))(t)
	now := keys(filepath.Join(dir, app.KeyFile))
	if rotation.Values != 4 || len(now) != 1 || now[0] == old || keys(rotation.Retired[0])[0] != old {
		t.Fatalf("rotation = %+v, with %d keys left", rotation, len(now))
	}
	if files := strings.Join(contents(t, o.restart().App.App)["stored_file"], ""); !strings.Contains(files, scanOf("KEPTMARK")) || !strings.Contains(files, scanOf("MEANWHILE")) {
		t.Error("a file was lost")
	}
}
