//go:build integration

package consoletest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const stepTimeout = time.Minute

// Browser is one Chromium tab. Any error in its console fails the test. A
// selector is CSS or XPath.
type Browser struct {
	t    testing.TB
	ctx  context.Context
	base string
	axe  string

	logged  []chromedp.ConsoleMessage
	refused map[string]bool // pages that came with the 4xx that a step expected
}

// NewBrowser starts chromium from PATH. MUNJIGI_TEST_AXE must name axe.min.js;
// if MUNJIGI_TEST_SCREENSHOTS names a folder, Inspect saves pictures in it.
func NewBrowser(t testing.TB, base string) *Browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	must(t, err)
	axe, err := os.ReadFile(os.Getenv("MUNJIGI_TEST_AXE"))
	if err != nil {
		t.Fatalf("MUNJIGI_TEST_AXE must name axe-core's axe.min.js: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("lang", "ko-KR"), chromedp.Env("LANGUAGE=ko"))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &Browser{t: t, ctx: ctx, base: base, axe: string(axe), refused: map[string]bool{}}

	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			b.logged = append(b.logged, m)
		}
	})
	t.Cleanup(func() {
		closeTab()
		stop()
		reading.Wait()
		for _, m := range b.logged {
			if (m.Type == "error" || m.IsException()) && (m.Source != "network" || !b.refused[m.URL]) {
				t.Errorf("browser console: %s (%s)", m.Text, m.URL)
			}
		}
	})
	b.Do(chromedp.EmulateViewport(1280, 800))
	return b
}

// Do runs any steps.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, "run a step", chromedp.Steps(steps...))
}

func run[T any](b *Browser, doing string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	b.check(doing, err)
	return result
}

func (b *Browser) check(doing string, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%s: %v\nthe page reads: %s", doing, err, b.Text())
	}
}

// Load runs a step that leads to another page, which must have the status.
func (b *Browser) Load(status int, step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, step)
	if err == nil && int(response.Status) != status {
		err = fmt.Errorf("%s has status %d, want %d", response.URL, int(response.Status), status)
	}
	b.check("load a page", err)
	b.until("finish loading", `document.readyState === "complete"`)
	b.refused[response.URL] = b.refused[response.URL] || status >= 400
}

// Open goes to a path.
func (b *Browser) Open(path string) {
	b.t.Helper()
	b.Load(200, chromedp.Navigate(b.base+path))
}

// Labelled selects the link, button, summary or label that reads exactly text.
func Labelled(text string) string {
	return fmt.Sprintf(`(//*[self::a or self::button or self::summary or self::label][normalize-space()=%q])[1]`, text)
}

// Press clicks the link or button that reads text, and waits for the next page.
func (b *Browser) Press(text string) {
	b.t.Helper()
	b.Load(200, chromedp.Click(Labelled(text)))
}

// Click is Press for what stays on the page: a fold, a choice, a chip.
func (b *Browser) Click(text string) {
	b.t.Helper()
	run(b, "click "+text, chromedp.Click(Labelled(text)))
}

func named(name string) chromedp.CSS { return chromedp.CSS(fmt.Sprintf("[name=%q]", name)) }

// Fill sets the first control with the name.
func (b *Browser) Fill(name, value string) {
	b.t.Helper()
	run(b, "fill "+name, chromedp.SetValue(named(name), value))
}

// Choose puts a file in the first control with the name.
func (b *Browser) Choose(name, path string) {
	b.t.Helper()
	run(b, "choose a file for "+name, chromedp.SetUploadFiles(named(name), []string{path}))
}

// LogIn goes through the login form.
func (b *Browser) LogIn(email, password string) {
	b.t.Helper()
	b.Open("/login")
	b.Fill("email", email)
	b.Fill("password", password)
	b.Press("로그인")
}

// Await waits until the page reads text.
func (b *Browser) Await(text string) {
	b.t.Helper()
	b.until("await "+text, fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// until waits for a script to give true. chromedp.Poll would stay with the
// document that it began in, and fail when a navigation replaces that.
func (b *Browser) until(doing, condition string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	for again := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-again {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](condition)); holds {
			return
		}
	}
	b.check(doing, ctx.Err())
}

// Text is what the page reads, or empty if the browser does not answer.
func (b *Browser) Text() string {
	ctx, cancel := context.WithTimeout(b.ctx, 5*time.Second)
	defer cancel()
	text, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
	return text
}

// Eval returns the value of a script, as text.
func (b *Browser) Eval(script string) string {
	b.t.Helper()
	return run(b, "evaluate", chromedp.Evaluate[string]("String("+script+")"))
}

const findFaults = `axe.run({resultTypes: ["violations"], iframes: false, preload: false}).then(result => [
	...result.violations.filter(v => ["serious", "critical"].includes(v.impact)).map(v => v.id + ": " + v.nodes.map(n => n.html).join(" | ")),
	...document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["the page scrolls sideways"] : []])`

// Inspect fails the test on a serious fault by axe-core or on sideways
// scrolling, at 360 and at 1280 pixels, and leaves the tab at the latter.
func (b *Browser) Inspect(name string) {
	b.t.Helper()
	run(b, "load axe-core", chromedp.Evaluate[chromedp.Void]("if (!window.axe) {"+b.axe+"\n}"))
	for _, width := range []int64{360, 1280} {
		b.Do(chromedp.EmulateViewport(width, 800))
		if faults := run(b, "run axe-core", chromedp.Evaluate[[]string](findFaults, chromedp.EvalAwaitPromise)); len(faults) > 0 {
			b.t.Errorf("%s at %d px:\n%s", name, width, strings.Join(faults, "\n"))
		}
		if folder := os.Getenv("MUNJIGI_TEST_SCREENSHOTS"); folder != "" {
			picture := run(b, "take a screenshot", chromedp.FullScreenshot(100))
			must(b.t, os.MkdirAll(folder, 0o755))
			must(b.t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o644))
		}
	}
}
