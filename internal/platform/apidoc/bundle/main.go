// Command bundle writes a split OpenAPI document as one JSON file, which is
// what the code generator reads. Run it from the repository's root:
//
//	bundle openapi/hr/v1/openapi.yaml gen/hrapi/openapi.json
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/munjigi/munjigi/internal/platform/apidoc"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: bundle ROOT OUTPUT")
	}
	doc, err := apidoc.Bundle(context.Background(), os.DirFS("."), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.MarshalIndent(doc, "", " ")
	if err == nil {
		err = os.WriteFile(os.Args[2], append(text, '\n'), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
