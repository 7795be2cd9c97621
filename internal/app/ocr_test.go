package app_test

import (
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

func TestHalfEnabledOCRStopsStartUp(t *testing.T) {
	const calls, results = "AI_OCR_ENABLED=true AI_OCR_SERVICE_CREDENTIAL=token ", "DOCUMENT_OCR_ENABLED=true "
	key := "OCR_RESULT_ENCRYPTION_KEY_BASE64=" + seal.NewSecret()
	for environ, variable := range map[string]string{
		calls + key:     "DOCUMENT_OCR_ENABLED",
		results + key:   "AI_OCR_ENABLED",
		calls + results: "OCR_RESULT_ENCRYPTION_KEY_BASE64",
		calls + results + "OCR_RESULT_ENCRYPTION_KEY_BASE64=c2hvcnQ=": "OCR_RESULT_ENCRYPTION_KEY_BASE64",
		key + " OCR_RESULT_PREVIOUS_KEYS=c2hvcnQ=":                    "OCR_RESULT_PREVIOUS_KEYS",
		key + " OCR_RESULT_PREVIOUS_KEYS=v1:" + seal.NewSecret():      "OCR_RESULT_KEY_VERSION",
	} {
		if _, err := app.LoadSettings(strings.Fields(environ)); err == nil || !strings.Contains(err.Error(), variable) || strings.Contains(err.Error(), "c2hvcnQ") {
			t.Errorf("%s: got %v, want an error that names %s", environ, err, variable)
		}
	}
}
