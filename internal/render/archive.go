package render

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
)

// part is one file of a ZIP package: new content, or an entry to copy as it is.
type part struct {
	name    string
	content []byte
	copied  *zip.File
}

func pack(parts []part) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, p := range parts {
		if err := p.writeTo(archive); err != nil {
			return nil, fmt.Errorf("pack the document: %w", err)
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func (p part) writeTo(archive *zip.Writer) error {
	if p.copied != nil {
		return archive.Copy(p.copied)
	}
	const firstOf1980 = 1<<5 | 1 // the earliest date that ZIP holds; a real one would make equal documents differ
	header, create := &zip.FileHeader{Name: p.name, Method: zip.Deflate}, archive.CreateHeader
	header.ModifiedDate = firstOf1980 //nolint:staticcheck // Modified would add an extra field, which "mimetype" may not have
	if p.name == "mimetype" {
		// Readers look for it at a fixed offset: stored, with its size up front.
		size := uint64(len(p.content))
		header.Method, header.CRC32, header.CompressedSize64, header.UncompressedSize64 = zip.Store, crc32.ChecksumIEEE(p.content), size, size
		header.ReaderVersion, create = 10, archive.CreateRaw
	}
	w, err := create(header)
	if err == nil {
		_, err = w.Write(p.content)
	}
	return err
}

// readPart unpacks and parses one XML part. A missing part is a nil node.
func readPart(archive *zip.Reader, name string, left *budget) (source []byte, root *node, err error) {
	entry, err := archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, fmt.Errorf("%w: %s cannot be opened", ErrDamaged, name)
	}
	defer entry.Close()
	if info, err := entry.Stat(); err == nil && info.Size() > int64(left.bytes) {
		return nil, nil, errUnpackedSize
	}
	if source, err = left.read(entry); err != nil {
		return nil, nil, err
	}
	root, err = parseXML(source, left)
	return source, root, err
}

func xmlPart(name, format string, args ...any) part {
	return part{name: name, content: fmt.Appendf([]byte(xmlDeclaration), format, args...)}
}
