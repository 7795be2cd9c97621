package compat

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Open is the files of a checkout, or else of a ref in the git repository
// around the working directory. It fails when source is neither.
func Open(ctx context.Context, source string) (fs.FS, error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		return os.DirFS(source), nil
	}
	tree, err := openRef(ctx, source)
	if err != nil {
		return nil, fmt.Errorf("%s is neither a folder nor a git ref: %w", source, err)
	}
	return tree, nil
}

func openRef(ctx context.Context, ref string) (fs.FS, error) {
	root, err := git(ctx, ".", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	dir := strings.TrimSpace(string(root))
	folders, err := git(ctx, dir, "ls-tree", "--name-only", "--end-of-options", ref, "openapi", "jsonschema", "fixtures/runtime")
	if err != nil || len(folders) == 0 {
		return &zip.Reader{}, err
	}
	archive, err := git(ctx, dir, append([]string{"archive", "--format=zip", "-0", "--end-of-options", ref}, strings.Fields(string(folders))...)...)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
}

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

func exists(tree fs.FS, name string) bool {
	_, err := fs.Stat(tree, name)
	return err == nil
}

// versionsIn lists the version folders under any of the parents, oldest first.
func versionsIn(tree fs.FS, parents ...string) []string {
	var versions []string
	for _, parent := range parents {
		entries, _ := fs.ReadDir(tree, parent) // no folder, no versions
		for _, entry := range entries {
			if entry.IsDir() && semver.IsValid(canonical(entry.Name())) {
				versions = append(versions, entry.Name())
			}
		}
	}
	slices.SortFunc(versions, compareVersions)
	return slices.Compact(versions)
}

func canonical(version string) string { return "v" + strings.TrimPrefix(version, "v") }

func compareVersions(a, b string) int { return semver.Compare(canonical(a), canonical(b)) }

// schemasOf serves every version's runtime schemas from the folder of one. The
// gate reads that folder, whichever a copied OpenAPI file still refers to.
type schemasOf struct {
	tree    fs.FS
	version string
}

func (s schemasOf) Open(name string) (fs.File, error) {
	const parent = "jsonschema/runtime"
	if rest, ok := strings.CutPrefix(name, parent+"/"); ok && exists(s.tree, path.Join(parent, s.version)) {
		_, file, _ := strings.Cut(rest, "/")
		name = path.Join(parent, s.version, file)
	}
	return s.tree.Open(name)
}

// namedRefs writes a file's own name into its references to itself. The OpenAPI
// loader parses the whole file again for each bare one, and once for named ones.
type namedRefs struct {
	fs.FS
	root string // which the loader has parsed already
}

var bareRef = regexp.MustCompile(`(\$ref"?: *["'])#/`)

func (n namedRefs) ReadFile(name string) ([]byte, error) {
	data, err := fs.ReadFile(n.FS, name)
	if name == n.root {
		return data, err
	}
	return bareRef.ReplaceAll(data, []byte("${1}"+path.Base(name)+"#/")), err
}
