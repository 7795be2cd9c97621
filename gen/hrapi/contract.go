package hrapi

import _ "embed"

// Contract is the whole OpenAPI document that this package was generated from.
//
//go:embed openapi.json
var Contract []byte
