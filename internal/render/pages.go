package render

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

// ErrUnmeasurable means that a file's pages cannot be counted here.
var ErrUnmeasurable = errors.New("pages cannot be measured")

// Pages counts the pages of a PDF, or of a DOCX as LibreOffice lays it out.
// It never estimates: anything else fails with ErrUnmeasurable.
func Pages(ctx context.Context, file []byte, format Format) (count int, err error) {
	switch format {
	case PDF:
	case DOCX:
		file, err = libreOfficePDF(ctx, file)
	default:
		err = errors.New("only PDF and DOCX files can be")
	}
	if err == nil {
		count, err = pdf.Pages(file)
	}
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrUnmeasurable, err)
	}
	return count, nil
}

func libreOfficePDF(ctx context.Context, docx []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "munjigi-pages-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "document.docx")
	if err := os.WriteFile(source, docx, 0o600); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	// With a profile of its own, it does not hand the job to an open window.
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/profile"}
	convert := exec.CommandContext(ctx, "soffice", "-env:UserInstallation="+profile.String(), "--headless", "--convert-to", "pdf", "--outdir", dir, source)
	if err := convert.Run(); err != nil {
		return nil, fmt.Errorf("a DOCX needs LibreOffice: %w", err)
	}
	return os.ReadFile(filepath.Join(dir, "document.pdf"))
}
