package scan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strconv"

	"github.com/munjigi/munjigi/internal/platform/filetype"
)

// MissingError names what must be installed before a scan can be read.
type MissingError struct{ Name string }

func (e *MissingError) Error() string { return e.Name + " is not installed" }

// Run pipes input through a program, so that no scan touches the disk. It fails
// with a *MissingError, with the context's error, or with ErrUnreadable when
// the program refuses the input.
func Run(ctx context.Context, input []byte, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin = bytes.NewReader(input)
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // tesseract's threads slow it down
	output, err := command.Output()
	var refused *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, &MissingError{program}
	case errors.As(err, &refused):
		return nil, ErrUnreadable // its message may quote the scan
	}
	return output, err
}

// MaxPages is how many pages of a PDF are read.
const MaxPages = 4

// pageSide draws any page at a bounded size: A4 at 240 dots an inch.
const pageSide = 2800

// Pages gives the picture in a JPEG or a PNG, or a PDF's first MaxPages as
// poppler draws them, and says whether there were more. It fails as Decode and
// Run do.
func Pages(ctx context.Context, file []byte) (pages []*image.Gray, more bool, err error) {
	if filetype.Of(file) != filetype.PDF {
		picture, err := Decode(file)
		if err != nil {
			return nil, false, err
		}
		return []*image.Gray{picture}, false, nil
	}
	drawn, err := Run(ctx, file, "pdftoppm", "-gray", "-scale-to", strconv.Itoa(pageSide), "-l", strconv.Itoa(MaxPages+1), "-")
	if err != nil {
		return nil, false, err
	}
	for rest := bytes.NewBuffer(drawn); rest.Len() > 0; {
		var width, height int
		if _, err := fmt.Fscanf(rest, pgmHeader, &width, &height); err != nil || width < 1 || height < 1 || rest.Len() < width*height {
			return nil, false, ErrUnreadable
		}
		pages = append(pages, &image.Gray{Pix: rest.Next(width * height), Stride: width, Rect: image.Rect(0, 0, width, height)})
	}
	return pages[:min(len(pages), MaxPages)], len(pages) > MaxPages, nil
}

const pgmHeader = "P5\n%d %d\n255\n"

// PGM is a picture in the format that programs read fastest.
func PGM(g *image.Gray) []byte {
	file := fmt.Appendf(make([]byte, 0, len(g.Pix)+32), pgmHeader, g.Rect.Dx(), g.Rect.Dy())
	for y := range g.Rect.Dy() {
		file = append(file, Row(g, y)...)
	}
	return file
}
