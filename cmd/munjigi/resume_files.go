package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/files"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/resume/harness"
	"github.com/munjigi/munjigi/internal/resume/intake"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/posting"
)

// resumeFlags are the flags of every command that reads a profile.
type resumeFlags struct {
	Profile  string `required:"" placeholder:"FILE" help:"The candidate's facts, in YAML or JSON."`
	Policy   string `enum:",private_modern,public_blind,employer_form" default:"" placeholder:"NAME" help:"private_modern (the default), public_blind or employer_form."`
	Template string `placeholder:"FORM.hwpx" help:"The employer's own form, to be filled."`
	NCS      string `name:"ncs" placeholder:"FILE" help:"The posting's NCS job description, as text, HWP or HWPX."`
	Counter  string `enum:",with_spaces,without_spaces,bytes2,bytes3" default:"" placeholder:"NAME" help:"How the portal counts: with_spaces, without_spaces, bytes2 or bytes3."`
	MaxPages uint8  `placeholder:"N" help:"A page limit besides the posting's."`
}

func (f resumeFlags) job(postingPath string, format render.Format) (job harness.Job, err error) {
	today, _ := korean.ParseDate(string(calendar.Of(time.Now())))
	job = harness.Job{Policy: resume.Policy(f.Policy), Format: format, Today: today, Fonts: render.NewFonts(os.Getenv("MUNJIGI_FONT"))}
	if job.Profile, err = intake.Read(f.Profile, intake.Profile); err != nil {
		return job, err
	}
	settings := &job.Profile.Settings
	settings.Counter, settings.MaxPages = cmp.Or(resume.SettingsCounter(f.Counter), settings.Counter), cmp.Or(int(f.MaxPages), settings.MaxPages)
	if postingPath != "" {
		job.Posting, err = readNotice(postingPath, posting.Analyze)
	}
	if err == nil && f.NCS != "" {
		job.Description, err = readNotice(f.NCS, posting.Described)
	}
	if err == nil && f.Template != "" {
		if job.Format = cmp.Or(format, render.HWPX); job.Format != render.HWPX {
			return job, errors.New("a form is filled as HWPX: with --template, the output must end in .hwpx")
		}
		job.Form, err = intake.ReadBytes(f.Template, harness.OpenForm)
	}
	job.Format = cmp.Or(job.Format, render.Markdown)
	return job, err
}

// readNotice returns the text of an employer's file, which may be HWP or HWPX.
// It is tried with its reader here, so that an error names the file.
func readNotice[T any](path string, read func(string) (T, error)) (string, error) {
	return intake.ReadBytes(path, func(data []byte) (string, error) {
		doc, err := render.ReadHancom(data)
		text := korean.Clean(doc.Text())
		if errors.Is(err, render.ErrNotHancom) {
			text, err = intake.Text(data)
		}
		if err == nil {
			_, err = read(text + "\n")
		}
		return text, err
	})
}

// outputFormat returns the format of an output file, which must not be one of the inputs.
func (f resumeFlags) outputFormat(out, postingPath string) (render.Format, error) {
	if target, err := os.Stat(out); err == nil {
		for _, input := range []string{f.Profile, f.Template, f.NCS, postingPath} {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return "", fmt.Errorf("--out would overwrite the input %s", input)
			}
		}
	}
	format, err := render.FormatOf(out)
	if err != nil {
		return "", fmt.Errorf("--out: %w", err)
	}
	return format, nil
}

// besideOutput names the draft or the report of an output: cv.md has cv.draft.json.
func besideOutput(out, kind string) string {
	return strings.TrimSuffix(out, filepath.Ext(out)) + "." + kind + ".json"
}

func resumeJSON(value any) []byte {
	data, err := json.Marshal(value, jsontext.WithIndent("  "))
	if err != nil {
		panic(err) // the values are decoded text and numbers
	}
	return append(data, '\n')
}

// writePrivate writes a whole file that only its owner can read. place is
// os.Rename, or os.Link to keep a file that exists.
func writePrivate(path string, data []byte, place func(draft, path string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.WriteWhole(path, place, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

type auditFlag struct {
	Audit string `placeholder:"FILE" help:"The audit log (resume-audit.jsonl beside the output)."`
}

// record appends the run's line in one write, which concurrent runs cannot divide.
func (f auditFlag) record(out string, run harness.Run) error {
	run.Version = version
	if info, ok := debug.ReadBuildInfo(); ok {
		run.Version += " " + info.Main.Version // which holds the revision
	}
	line, err := json.Marshal(run.Audit(time.Now()), json.Deterministic(true))
	path := cmp.Or(f.Audit, filepath.Join(filepath.Dir(out), "resume-audit.jsonl"))
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = log.Write(append(line, '\n'))
	return errors.Join(err, log.Close())
}

// resumeFailure turns a refusal or a failed postflight into status 1.
func resumeFailure(std streams, err error) error {
	for _, judged := range []error{harness.ErrNotApproved, render.ErrGlyph, render.ErrOverflow, render.ErrMismatch} {
		if errors.Is(err, judged) {
			fmt.Fprintln(std.Err, "munjigi:", err)
			return errJudgedFailed
		}
	}
	return err
}
