package app_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/backup"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

func (o *office) backup() ([]byte, backup.Summary) {
	o.t.Helper()
	path := filepath.Join(o.t.TempDir(), "한빛 1.backup")
	summary, _, err := app.Backup(o.t.Context(), o.Settings, path)
	noError(o.t, err)
	if _, _, err := app.Backup(o.t.Context(), o.Settings, path); err == nil {
		o.t.Error("a backup replaced a file")
	}
	return must(os.ReadFile(path))(o.t), summary
}

func at(settings app.Settings, where dbtest.Location) app.Settings {
	settings.DatabaseURL, settings.DataDir = where.URL, where.DataDir
	return settings
}

func TestRestoreGivesBackRowsFilesAndSealedValues(t *testing.T) {
	t.Parallel()
	o, ctx := newOffice(t), t.Context()
	o.plant("응웬반안", "KEPTMARK")
	want := contents(t, o.App.App)
	archive, made := o.backup()
	restore := func(target app.Settings, archive []byte) error {
		_, err := app.Restore(ctx, target, bytes.NewReader(archive))
		return err
	}
	if made.Files != len(want["stored_file"]) || made.Files == 0 || len(made.Lost) > 0 {
		t.Errorf("summary = %+v", made)
	}

	// The second target is always SQLite, so under the integration tag the data changes database.
	for _, where := range []dbtest.Location{dbtest.New(t), {DataDir: filepath.Join(t.TempDir(), "new")}} {
		target, altered := at(o.Settings, where), slices.Clone(archive)
		altered[len(altered)-40] ^= 1
		for name, bad := range map[string][]byte{"empty": nil, "text": []byte("PRAGMA x;\n"), "altered": altered, "cut": archive[:len(archive)-1], "extended": append(slices.Clone(archive), 0)} {
			if err := restore(target, bad); !errors.Is(err, backup.ErrDamaged) {
				t.Errorf("%s: %v", name, err)
			}
		}
		stranger := target
		stranger.SecretKey = seal.NewSecret()
		if err := restore(stranger, archive); err == nil || !strings.Contains(err.Error(), o.Keys.Current().Name()) {
			t.Errorf("with another key: %v", err)
		}
		noError(t, restore(target, archive))
		if err := restore(target, archive); !errors.Is(err, backup.ErrNotEmpty) {
			t.Errorf("a second restore: %v", err)
		}
		if diff := cmp.Diff(want, contents(t, openOnly(t, target))); diff != "" {
			t.Errorf("restored data differs:\n%s", diff)
		}
	}
}

func TestBackupUnderLoadIsConsistentAndItsRunsFinish(t *testing.T) {
	t.Parallel()
	o, ctx := newOffice(t, "AI_RUNTIME_MAX_CONCURRENT_CALLS=1"), t.Context()
	arrived, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	o.runtime.Script(gatetest.Hold(arrived, release, gatetest.OutOfScope()))
	working := o.ask("오늘 날씨 어때")
	<-arrived
	waiting := o.ask("점심 뭐 먹지")

	var hiring sync.WaitGroup
	done := make(chan struct{})
	hiring.Go(func() {
		for err := error(nil); err == nil; {
			select {
			case <-done:
				return
			default:
				_, err = o.Workers.Create(ctx, o.company.HR.Actor, worker.Values{worker.DisplayName: "천웨이"})
			}
		}
	})
	archive, _ := o.backup()
	close(done)
	hiring.Wait()

	where := dbtest.New(t)
	must(app.Restore(ctx, at(o.Settings, where), bytes.NewReader(archive)))(t)
	restored := o.beside("MUNJIGI_DATABASE_URL="+where.URL, "MUNJIGI_DATA_DIR="+where.DataDir)
	if hired, audited := restored.count("worker"), restored.count("audit_event WHERE action = 'WORKER_CREATED'"); hired != audited {
		t.Errorf("%d workers, but %d audit rows", hired, audited)
	}
	if first, second := restored.await(working), restored.await(waiting); first.Status != "SUCCEEDED" || second.Status != "SUCCEEDED" {
		t.Errorf("restored runs are %s and %s", first.Status, second.Status)
	}
}

func TestBackupNamesALostFileAndRefusesNoData(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.upload("ONE", document.Use{})
	o.upload("TWO", document.Use{})
	lost := o.blobs()[0]
	noError(t, os.Remove(lost))
	if _, made := o.backup(); made.Files != 1 || len(made.Lost) != 1 || !strings.HasSuffix(filepath.ToSlash(lost), made.Lost[0]) {
		t.Errorf("summary = %+v", made)
	}
	empty := t.TempDir()
	if _, _, err := app.Backup(t.Context(), at(o.Settings, dbtest.Location{DataDir: empty}), filepath.Join(empty, "b")); err == nil || len(must(os.ReadDir(empty))(t)) > 0 {
		t.Errorf("a backup of an empty folder: %v", err)
	}
}
