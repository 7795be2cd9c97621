// Package apidoc reads an OpenAPI document that is split over several files.
package apidoc

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// Bundle loads the document at root in fsys, with every file that it refers
// to, as one validated document. A component takes the last part of its
// reference as its name, or else the stem of its file; names must be unique.
func Bundle(ctx context.Context, fsys fs.FS, root string) (*openapi3.T, error) {
	doc, err := Load(ctx, fsys, root)
	if err != nil {
		return nil, err
	}
	doc.InternalizeRefs(ctx, componentName)
	if err := doc.Validate(ctx); err != nil {
		return nil, fmt.Errorf("validate %s: %w", root, err)
	}
	return doc, nil
}

// Load resolves the references of the document at root, and validates nothing.
func Load(ctx context.Context, fsys fs.FS, root string) (*openapi3.T, error) {
	loader := openapi3.NewLoader()
	loader.Context = ctx
	loader.IsExternalRefsAllowed = true
	loader.ReadFromURIFunc = func(_ *openapi3.Loader, location *url.URL) ([]byte, error) {
		if location.Host != "" {
			return nil, fmt.Errorf("reference to %s: only files of the contract can be referred to", location.Host)
		}
		return fs.ReadFile(fsys, path.Clean(location.Path))
	}
	doc, err := loader.LoadFromURI(&url.URL{Path: root})
	if err != nil {
		return nil, fmt.Errorf("load %s: %w", root, err)
	}
	return doc, nil
}

func componentName(_ *openapi3.T, ref openapi3.ComponentRef) string {
	location := ref.RefPath()
	if location.Fragment != "" {
		return path.Base(location.Fragment)
	}
	stem, _, _ := strings.Cut(path.Base(location.Path), ".")
	return stem
}
