// Package jsonschema embeds the JSON Schemas and the catalog.
package jsonschema

import "embed"

// FS is this folder, so paths begin with "runtime/" or "catalog/".
//
//go:embed */*
var FS embed.FS
