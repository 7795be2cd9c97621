package mrz

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

func load(t *testing.T, path string) *image.Gray {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := scan.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestSheets(t *testing.T) {
	var printed map[string][]string
	data, _ := os.ReadFile("testdata/printed.json")
	if err := json.Unmarshal(data, &printed); err != nil {
		t.Fatal(err)
	}
	for name, want := range printed {
		var got []string
		for _, p := range Read(load(t, "testdata/"+name), today) {
			got = append(got, p.Lines[:]...)
			if (p.FailedChecks != nil) != (name == "wrong-digit.jpg") {
				t.Errorf("%s fails %v", name, p.FailedChecks)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s read as %q, want %q", name, got, want)
		}
	}
}

const demoPassport = "../../../fixtures/demo/passport.jpg"

func TestEveryEXIFOrientation(t *testing.T) {
	upright := load(t, demoPassport)
	for orientation := range 8 {
		width, height := upright.Rect.Dx(), upright.Rect.Dy()
		if orientation&4 != 0 {
			width, height = height, width
		}
		stored := image.NewGray(image.Rect(0, 0, width, height))
		for i := range stored.Pix {
			x, y := i%width, i/width
			if orientation&1 != 0 {
				x = width - 1 - x
			}
			if orientation&2 != 0 {
				y = height - 1 - y
			}
			if orientation&4 != 0 {
				x, y = y, x
			}
			stored.Pix[i] = upright.GrayAt(x, y).Y
		}
		if found := Read(stored, today); len(found) != 1 || found[0].GivenNames.Value != "VAN AN" || found[0].FailedChecks != nil {
			t.Errorf("orientation %d read as %+v", orientation, found)
		}
	}
}

func TestHiddenLetterIsDoubted(t *testing.T) {
	for _, shade := range []uint8{0, 225} {
		picture := load(t, demoPassport)
		lastLetter := image.Rect(448, 602, 470, 632)
		for y := lastLetter.Min.Y; y < lastLetter.Max.Y; y++ {
			for x := lastLetter.Min.X; x < lastLetter.Max.X; x++ {
				picture.Pix[picture.PixOffset(x, y)] = shade
			}
		}
		if found := Read(picture, today); len(found) != 1 || found[0].GivenNames.Confidence >= 0.8 || found[0].Surname.Confidence < 0.8 {
			t.Errorf("under shade %d, read as %+v", shade, found)
		}
	}
}

func TestTwoPassportsInOnePicture(t *testing.T) {
	one := load(t, demoPassport)
	two := &image.Gray{Pix: slices.Concat(one.Pix[:one.Stride*one.Rect.Dy()], one.Pix), Stride: one.Stride, Rect: image.Rect(0, 0, one.Rect.Dx(), 2*one.Rect.Dy())}
	if found := Read(two, today); len(found) != 2 {
		t.Errorf("found %d passports, want 2", len(found))
	}
}

func TestOddShapesHaveNoZone(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {5000, 1}, {2, 5000}, {400, 9}} {
		picture := image.NewGray(image.Rectangle{Max: size})
		for i := range picture.Pix {
			picture.Pix[i] = uint8(i * 51)
		}
		if found := Read(picture, today); found != nil {
			t.Errorf("%v read as %+v", size, found)
		}
	}
}
