package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"testing"
)

func pngOf(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func TestEveryColourModelGivesDarkPrintOnWhite(t *testing.T) {
	box, files := image.Rect(0, 0, 32, 16), map[string][]byte{}
	for name, picture := range map[string]draw.Image{
		"grey": image.NewGray(box), "16-bit": image.NewGray16(box), "colour": image.NewRGBA(box),
		"palette": image.NewPaletted(box, palette.WebSafe), "transparent": image.NewNRGBA(box),
	} {
		if name != "transparent" {
			draw.Draw(picture, box, image.White, image.Point{}, draw.Src)
		}
		draw.Draw(picture, image.Rect(0, 0, 16, 16), image.NewUniform(color.RGBA{B: 102, A: 255}), image.Point{}, draw.Src)
		if files[name] = pngOf(picture); name == "colour" {
			var file bytes.Buffer
			_ = jpeg.Encode(&file, picture, nil)
			files["JPEG"] = file.Bytes()
		}
	}
	for name, file := range files {
		grey, err := Decode(file)
		if err != nil || grey.GrayAt(4, 8).Y > 30 || grey.GrayAt(28, 8).Y < 250 {
			t.Errorf("%s: %v, %v", name, grey, err)
		}
	}
}

func TestPixelsAreCappedBeforeDecoding(t *testing.T) {
	file := pngOf(image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint64(file[16:], 30000<<32|30000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	if _, err := Decode(file); !errors.Is(err, ErrTooLarge) {
		t.Errorf("error = %v, want ErrTooLarge", err)
	}
}
