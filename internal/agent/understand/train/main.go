// Command train writes the weights that the package corpus gives to a file.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"

	"github.com/munjigi/munjigi/internal/agent/understand"
	"github.com/munjigi/munjigi/internal/agent/understand/corpus"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: train FILE")
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(understand.Train(corpus.Examples()))
	if err := errors.Join(err, packer.Close(), os.WriteFile(os.Args[1], packed.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}
