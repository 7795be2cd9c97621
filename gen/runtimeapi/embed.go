package runtimeapi

import _ "embed"

// OpenAPI is the runtime contract as one JSON document.
//
//go:embed openapi.json
var OpenAPI []byte
