//go:build integration

package forms

import (
	"testing"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

func TestKordocAndThePreviewHaveEveryValue(t *testing.T) {
	fonts := render.NewFonts("")
	for _, template := range catalog.Latest().Templates {
		t.Run(template.ID, func(t *testing.T) {
			values := everyValue(t, template)
			draft, _ := generate(t, &Set{}, template.ID, values)
			rendertest.Run(t, "kordoc", "validate", rendertest.Save(t, "draft.hwpx", draft.File))
			doc, err := render.ReadHancom(draft.File)
			if err != nil {
				t.Fatal(err)
			}
			preview, err := render.Write(doc, render.PDF, fonts)
			if err == nil {
				err = render.Verify(doc, preview, render.PDF)
			}
			if err != nil {
				t.Fatal(err)
			}
			text := rendertest.Kordoc(t, "draft.hwpx", draft.File)
			for _, value := range values {
				rendertest.FindInOrder(t, text, value.(string))
			}
		})
	}
}
