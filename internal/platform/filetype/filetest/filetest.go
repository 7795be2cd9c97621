// Package filetest builds small ZIP, HWPX and compound files for tests.
package filetest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// Entry is one file of a ZIP or one stream of a compound file.
type Entry struct{ Name, Content string }

// ZIP returns an archive of the entries, in order.
func ZIP(entries ...Entry) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		w, _ := archive.Create(entry.Name) // a buffer never fails
		_, _ = w.Write([]byte(entry.Content))
	}
	archive.Close()
	return out.Bytes()
}

// HWPX returns the least package that counts as HWPX, with the given XML
// inside its one section.
func HWPX(section string) []byte {
	return ZIP(Entry{"mimetype", "application/hwp+zip"}, Entry{"Contents/section0.xml", "<hs:sec>" + section + "</hs:sec>"})
}

// HWP returns an HWP 5 file with the given header flags and one section.
func HWP(flags byte, section string) []byte {
	header := make([]byte, 40)
	copy(header, "HWP Document File")
	header[35], header[36] = 5, flags
	return Compound(Entry{"FileHeader", string(header)}, Entry{"Section0", section})
}

// Compound returns a compound file of up to 3 MiB that holds the first entry
// at its root and the others in a storage named BodyText. Each is padded with
// zeros to at least 4096 bytes.
func Compound(first Entry, body ...Entry) []byte {
	const sector, end, none = 4096, 0xFFFFFFFE, 0xFFFFFFFF
	le := binary.LittleEndian
	file := make([]byte, 3*sector) // header, allocation table, directory
	copy(file, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")
	copy(file[24:], "\x3E\x00\x04\x00\xFE\xFF\x0C\x00\x06\x00")
	for offset, value := range map[int]uint32{44: 1, 48: 1, 56: sector, 60: end, 68: end, sector + 4: end} {
		le.PutUint32(file[offset:], value)
	}
	describe := func(index int, name string, kind byte, right, child, start uint32, size int) {
		entry := file[2*sector+128*index:]
		units := utf16.Encode([]rune(name))
		for i, unit := range units {
			le.PutUint16(entry[2*i:], unit)
		}
		entry[64], entry[66] = byte(2*len(units)+2), kind
		for offset, value := range map[int]uint32{68: none, 72: right, 76: child, 116: start, 120: uint32(size)} {
			le.PutUint32(entry[offset:], value)
		}
	}
	store := func(index int, e Entry, right uint32) {
		start, size := len(file)/sector-1, max(len(e.Content), sector)
		count := (size + sector - 1) / sector
		file = append(append(file, e.Content...), make([]byte, count*sector-len(e.Content))...)
		for i := start; i < start+count; i++ {
			le.PutUint32(file[sector+4*i:], uint32(i+1))
		}
		le.PutUint32(file[sector+4*(start+count-1):], end)
		describe(index, e.Name, 2, right, none, uint32(start), size)
	}
	describe(0, "Root Entry", 5, none, 1, end, 0)
	store(1, first, 2)
	next := uint32(none)
	for i := len(body) - 1; i >= 0; i-- {
		store(3+i, body[i], next)
		next = uint32(3 + i)
	}
	describe(2, "BodyText", 1, none, next, 0, 0)
	return file
}
