// Package scan turns an uploaded JPEG, PNG or PDF into grey pictures, and
// holds the few operations on them that the readers share.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // the formats of the contract
	_ "image/png"
)

// MaxPixels admits a 50-megapixel phone photo.
const MaxPixels = 51_000_000

var (
	// ErrUnreadable means that the file is damaged, locked or of another format.
	ErrUnreadable = errors.New("the file is not a readable JPEG, PNG or PDF")
	// ErrTooLarge means that the picture has more than MaxPixels.
	ErrTooLarge = fmt.Errorf("the picture has more than %d megapixels", MaxPixels/1_000_000)
)

// Decode reads a JPEG or a PNG as it is stored: the readers find which way is
// up from the text, so EXIF orientation is not needed. It fails with
// ErrUnreadable, or with ErrTooLarge before any pixel is decoded.
func Decode(file []byte) (*image.Gray, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || header.Width < 1 || header.Height < 1 {
		return nil, ErrUnreadable
	}
	if int64(header.Width)*int64(header.Height) > MaxPixels {
		return nil, ErrTooLarge
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, ErrUnreadable
	}
	switch decoded := decoded.(type) {
	case *image.Gray:
		return decoded, nil
	case *image.YCbCr:
		return &image.Gray{Pix: decoded.Y, Stride: decoded.YStride, Rect: decoded.Rect}, nil
	}
	// Drawing has fast paths to RGBA and none to grey, so go through one row of it.
	grey := image.NewGray(decoded.Bounds())
	line := image.NewRGBA(image.Rect(0, 0, grey.Rect.Dx(), 1))
	for y := range grey.Rect.Dy() {
		draw.Draw(line, line.Rect, decoded, image.Pt(0, y), draw.Src)
		row := Row(grey, y)
		for x := range row {
			rgba := line.Pix[4*x:][:4]
			row[x] = uint8((77*uint(rgba[0])+150*uint(rgba[1])+29*uint(rgba[2]))>>8) + (255 - rgba[3]) // on white
		}
	}
	return grey, nil
}

// Field is a value read from a scan, and a confidence in it from 0 to 1.
type Field struct {
	Value      string
	Confidence float64
}
