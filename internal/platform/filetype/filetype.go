// Package filetype tells a file's type by its bytes, never by its name or by
// what the sender declares.
package filetype

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
)

// Type is a file type that munjigi accepts. Its value is the short name used
// on the wire.
type Type string

// The types that Detect tells apart.
const (
	Unknown Type = ""
	JPEG    Type = "jpeg"
	PNG     Type = "png"
	WebP    Type = "webp"
	PDF     Type = "pdf"
	HWP     Type = "hwp" // binary HWP 5
	HWPX    Type = "hwpx"
)

// HWPXMarker is the content of an HWPX package's "mimetype" entry.
const HWPXMarker = "application/hwp+zip"

// names lists each type's MIME types and extensions, the usual one first.
var names = map[Type]struct{ mimes, extensions []string }{
	JPEG: {[]string{"image/jpeg", "image/jpg", "image/pjpeg"}, []string{".jpg", ".jpeg", ".jpe", ".jfif"}},
	PNG:  {[]string{"image/png"}, []string{".png"}},
	WebP: {[]string{"image/webp"}, []string{".webp"}},
	PDF:  {[]string{"application/pdf"}, []string{".pdf"}},
	HWP:  {[]string{"application/vnd.hancom.hwp", "application/x-hwp", "application/haansofthwp"}, []string{".hwp"}},
	HWPX: {[]string{"application/vnd.hancom.hwpx", HWPXMarker, "application/haansofthwpx"}, []string{".hwpx"}},
}

// MIME returns the type's media type; Unknown is application/octet-stream.
func (t Type) MIME() string {
	if n, ok := names[t]; ok {
		return n.mimes[0]
	}
	return "application/octet-stream"
}

// Extension returns the type's usual extension with its dot; Unknown has none.
func (t Type) Extension() string {
	if n, ok := names[t]; ok {
		return n.extensions[0]
	}
	return ""
}

// IsImage reports whether the type is JPEG, PNG or WebP.
func (t Type) IsImage() bool { return t == JPEG || t == PNG || t == WebP }

// FromMIME returns the type that a Content-Type value claims, or Unknown.
func FromMIME(contentType string) Type {
	media, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	for t, n := range names {
		if slices.Contains(n.mimes, strings.TrimSpace(media)) {
			return t
		}
	}
	return Unknown
}

// FromName returns the type that a file name's extension claims, or Unknown.
func FromName(name string) Type {
	extension := strings.ToLower(name[max(0, strings.LastIndexByte(name, '.')):])
	for t, n := range names {
		if slices.Contains(n.extensions, extension) {
			return t
		}
	}
	return Unknown
}

// Of is Detect for a file in memory.
func Of(file []byte) Type { return Detect(bytes.NewReader(file), int64(len(file))) }

// Detect returns the file's type, reading at most 256 KiB of it. A ZIP or a
// compound file that is not Hancom's is Unknown, and so is one whose directory
// cannot be read. The rest of the file may still be damaged or encrypted.
func Detect(r io.ReaderAt, size int64) Type {
	// A container's directory costs many times its size in memory.
	file := &budgetReader{r: io.NewSectionReader(r, 0, size), left: 256 << 10}
	head := make([]byte, 16)
	n, _ := file.ReadAt(head, 0) // a short file is judged by what it has
	t := Claimed(head[:n])
	if t == HWPX && !isHWPX(file, size) || t == HWP && !isHWP(file) {
		return Unknown
	}
	return t
}

// Claimed returns the type that a file's first bytes claim. Any ZIP claims
// HWPX and any compound file HWP, so use Detect where the whole file is at hand.
func Claimed(head []byte) Type {
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return HWPX
	case bytes.HasPrefix(head, []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")):
		return HWP
	}
	return FromMIME(http.DetectContentType(head))
}

func isHWPX(r io.ReaderAt, size int64) bool {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return false
	}
	var marked, hasBody bool
	for _, entry := range archive.File {
		hasBody = hasBody || strings.HasPrefix(entry.Name, "Contents/section")
		if entry.Name == "mimetype" && !marked {
			content, err := entry.Open()
			if err != nil {
				return false
			}
			marked = startsWith(content, HWPXMarker)
			content.Close()
		}
	}
	return marked && hasBody
}

func isHWP(r io.ReaderAt) bool {
	compound, err := mscfb.New(r)
	if err != nil {
		return false
	}
	for _, stream := range compound.File {
		if stream.Name == "FileHeader" && len(stream.Path) == 0 {
			return startsWith(stream, "HWP Document File")
		}
	}
	return false
}

func startsWith(r io.Reader, prefix string) bool {
	head := make([]byte, len(prefix))
	_, err := io.ReadFull(r, head)
	return err == nil && string(head) == prefix
}

// budgetReader fails once more than left bytes have been asked of it.
type budgetReader struct {
	r    io.ReaderAt
	left int
}

func (b *budgetReader) ReadAt(p []byte, offset int64) (int, error) {
	if b.left -= len(p); b.left < 0 {
		return 0, errors.New("the file's directory is too large")
	}
	return b.r.ReadAt(p, offset)
}
