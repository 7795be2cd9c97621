package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/resume/backend"
	"github.com/munjigi/munjigi/internal/resume/harness"
	"github.com/munjigi/munjigi/internal/resume/intake"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/posting"
)

type resumeCommand struct {
	Init    resumeInitCommand    `cmd:"" help:"Write a commented profile, or convert a JSON Resume file."`
	Build   resumeBuildCommand   `cmd:"" help:"Write a resume for a posting from a profile."`
	Check   resumeCheckCommand   `cmd:"" help:"Hold a draft against its evidence, a policy and a posting."`
	Analyze resumeAnalyzeCommand `cmd:"" help:"List a posting's requirements and constraints."`
	Render  resumeRenderCommand  `cmd:"" help:"Write an approved draft as a file."`
}

// resumeFlags are the flags of every command that reads a profile.
type resumeFlags struct {
	Profile string `required:"" placeholder:"FILE" help:"The candidate's facts, in YAML or JSON."`
	Policy  string `enum:",private_modern,public_blind,employer_form" default:"" placeholder:"NAME" help:"private_modern (the default), public_blind or employer_form."`
}

func (f resumeFlags) job(postingPath string, format render.Format) (job harness.Job, err error) {
	today, _ := korean.ParseDate(string(calendar.Of(time.Now())))
	job = harness.Job{Policy: resume.Policy(f.Policy), Format: format, Today: today}
	if job.Profile, err = intake.Read(f.Profile, intake.Profile); err != nil || postingPath == "" {
		return job, err
	}
	job.Posting, err = intake.Read(postingPath, func(text string) (string, error) {
		_, err := posting.Analyze(text) // so that the error names the file
		return text, err
	})
	return job, err
}

// resumeFormat returns the format of an output file, which must not be one of the inputs.
func resumeFormat(out string, inputs ...string) (render.Format, error) {
	if target, err := os.Stat(out); err == nil {
		for _, input := range inputs {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return "", fmt.Errorf("--out would overwrite the input %s", input)
			}
		}
	}
	if format, err := render.FormatOf(out); err != nil || format != render.Markdown {
		return "", errors.New("--out must end in .md")
	}
	return render.Markdown, nil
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

// writePrivate writes a file that only its owner can read.
func writePrivate(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

type resumeInitCommand struct {
	File string `arg:"" optional:"" help:"The profile to write (profile.yaml)."`
	Out  string `placeholder:"FILE" help:"The same as the argument; - is standard output."`
	From string `placeholder:"FILE" help:"A JSON Resume file to convert."`
}

func (resumeInitCommand) Help() string {
	return "Examples:\n\n\tmunjigi resume init\n\tmunjigi resume init me.yaml --from resume.json"
}

func (c resumeInitCommand) Run(std streams) (err error) {
	text, path := intake.Template, cmp.Or(c.Out, c.File, "profile.yaml")
	if c.From != "" {
		if text, err = intake.Read(c.From, intake.FromJSONResume); err != nil {
			return err
		}
	}
	if path == "-" {
		_, err := io.WriteString(std.Out, text)
		return err
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists already: name another file, or pass a JSON Resume file with --from", path)
	}
	if err := writePrivate(path, []byte(text)); err != nil {
		return err
	}
	fmt.Fprintf(std.Out, "Wrote %s. Edit it, then run:\n  munjigi resume build --profile %[1]s --posting posting.txt --out resume.md\n", path)
	return nil
}

type resumeBuildCommand struct {
	resumeFlags `embed:""`
	Posting     string `required:"" placeholder:"FILE" help:"The job posting, as text."`
	Out         string `required:"" placeholder:"FILE" help:"The resume to write. Its draft and report are kept beside it."`
	JSON        bool   `help:"Print the report as JSON."`
}

func (resumeBuildCommand) Help() string {
	return "It runs offline unless MUNJIGI_LLM_BASE_URL and MUNJIGI_LLM_MODEL name a model. Status 1 means that it needs more input.\n\n" +
		"Example:\n\n\tmunjigi resume build --profile profile.yaml --posting posting.txt --out resume.md"
}

func resumeBackend() (backend.Backend, error) {
	settings, err := env.ParseAs[llm.Settings]()
	if err != nil {
		return nil, errors.New("MUNJIGI_LLM_TIMEOUT must be a duration such as 90s, MUNJIGI_LLM_MAX_RETRIES a number, and MUNJIGI_LLM_TRUSTED true or false")
	}
	if !settings.Configured() {
		return backend.Offline{}, nil
	}
	client, err := llm.New(settings)
	return &backend.Model{Client: client}, err
}

func (c resumeBuildCommand) Run(ctx context.Context, std streams) error {
	format, err := resumeFormat(c.Out, c.Profile, c.Posting)
	if err != nil {
		return err
	}
	job, err := c.job(c.Posting, format)
	if err != nil {
		return err
	}
	writer, err := resumeBackend()
	if err != nil {
		return err
	}
	result, err := harness.Build(ctx, job, writer, func(stage, outcome string) { fmt.Fprintf(std.Err, "%-8s %s\n", stage, outcome) })
	if err != nil {
		return err
	}
	written, err := c.save(job, result)
	if err != nil {
		return err
	}
	if c.JSON {
		_, err = std.Out.Write(resumeJSON(result.Report))
	} else {
		printReport(std.Out, result.Report, written)
	}
	if err == nil && result.Report.Status != resume.ReportStatusPassed {
		return errJudgedFailed
	}
	return err
}

// save writes the report, the draft if there is one, and the resume if it passed.
func (c resumeBuildCommand) save(job harness.Job, result harness.Result) (written []string, err error) {
	write := func(path string, data []byte) {
		if err == nil {
			written, err = append(written, path), writePrivate(path, data)
		}
	}
	if result.Report.Status == resume.ReportStatusPassed {
		var file []byte
		file, err = harness.Render(job, result)
		write(c.Out, file)
	}
	if result.Draft.Sections != nil {
		write(besideOutput(c.Out, "draft"), resumeJSON(result.Draft))
	}
	write(besideOutput(c.Out, "report"), resumeJSON(result.Report))
	return written, err
}

type resumeCheckCommand struct {
	resumeFlags `embed:""`
	Draft       string `required:"" placeholder:"FILE" help:"The draft, in JSON or YAML."`
	Posting     string `placeholder:"FILE" help:"A job posting, whose constraints then apply."`
	Format      string `default:"md" placeholder:"EXT" help:"The file format that will be submitted."`
	JSON        bool   `help:"Print the findings as JSON."`
}

func (resumeCheckCommand) Help() string {
	return "It calls no model. Status 1 means that a finding has severity error.\n\n" +
		"Example:\n\n\tmunjigi resume check --profile profile.yaml --draft resume.draft.json --policy public_blind"
}

func (c resumeCheckCommand) Run(std streams) error {
	job, err := c.job(c.Posting, render.Format(c.Format))
	if err != nil {
		return err
	}
	draft, err := intake.Read(c.Draft, intake.Draft)
	if err != nil {
		return err
	}
	findings, err := harness.Check(job, draft)
	if err != nil {
		return err
	}
	if c.JSON {
		_, err = std.Out.Write(resumeJSON(struct {
			Findings []resume.Finding `json:"findings"`
		}{findings}))
	} else {
		printFindings(std.Out, findings)
	}
	if err == nil && findings.Blocks() {
		return errJudgedFailed
	}
	return err
}

type resumeAnalyzeCommand struct {
	Posting string `arg:"" help:"The job posting, as text."`
	JSON    bool   `help:"Print the analysis as JSON."`
}

func (resumeAnalyzeCommand) Help() string {
	return "It calls no model.\n\nExample:\n\n\tmunjigi resume analyze posting.txt --json"
}

func (c resumeAnalyzeCommand) Run(std streams) error {
	analysis, err := intake.Read(c.Posting, posting.Analyze)
	if err != nil {
		return err
	}
	if c.JSON {
		_, err = std.Out.Write(resumeJSON(analysis))
		return err
	}
	printAnalysis(std.Out, analysis)
	return nil
}

type resumeRenderCommand struct {
	resumeFlags `embed:""`
	Posting     string `required:"" placeholder:"FILE" help:"The job posting of the build."`
	Draft       string `required:"" placeholder:"FILE" help:"The draft that build kept."`
	Report      string `placeholder:"FILE" help:"Its report, if that is not beside the draft."`
	Out         string `required:"" placeholder:"FILE" help:"The resume to write."`
}

func (resumeRenderCommand) Help() string {
	return "The policy is the report's unless --policy is given. Status 1 means that the report does not approve this draft.\n\n" +
		"Example:\n\n\tmunjigi resume render --profile profile.yaml --posting posting.txt --draft resume.draft.json --out again.md"
}

func (c resumeRenderCommand) Run(std streams) error {
	format, err := resumeFormat(c.Out, c.Profile, c.Posting)
	if err != nil {
		return err
	}
	job, err := c.job(c.Posting, format)
	if err != nil {
		return err
	}
	var result harness.Result
	if result.Draft, err = intake.Read(c.Draft, intake.Draft); err != nil {
		return err
	}
	if result.Report, err = intake.Read(cmp.Or(c.Report, besideOutput(strings.TrimSuffix(c.Draft, ".json"), "report")), intake.Report); err != nil {
		return err
	}
	job.Policy = cmp.Or(job.Policy, result.Report.Policy)
	file, err := harness.Render(job, result)
	if errors.Is(err, harness.ErrNotApproved) {
		fmt.Fprintln(std.Err, "munjigi:", err)
		return errJudgedFailed
	}
	if err == nil {
		err = writePrivate(c.Out, file)
	}
	if err == nil {
		fmt.Fprintln(std.Out, "Wrote", c.Out)
	}
	return err
}
