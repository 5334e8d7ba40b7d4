package urllist

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"robotsview/internal/input/limit"
	"robotsview/internal/input/textfile"
)

// maxWorkbookPart is the size of the largest part of a workbook that is held
// in memory. Sheets and their strings are streamed.
const maxWorkbookPart = 16 << 20

// checkWorkbook refuses what would fill the memory or be read in part, before the library loads it.
func checkWorkbook(archive *zip.Reader) error {
	var held uint64
	for _, member := range archive.File {
		name := strings.ToLower(member.Name)
		if !strings.HasPrefix(name, "xl/worksheets/sheet") && name != "xl/sharedstrings.xml" {
			held += member.UncompressedSize64
			if isSheet, _ := path.Match("xl/worksheets/*.xml", name); !isSheet {
				continue
			}
		}
		content, err := member.Open()
		if err == nil {
			err = checkTokens(content)
			content.Close()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", member.Name, err)
		}
	}
	if held > maxWorkbookPart {
		return fmt.Errorf("apart from its cells, the workbook is %w; save the sheet as CSV", limit.Error{Limit: maxWorkbookPart})
	}
	return nil
}

// checkTokens fails where too much stands between the ends of two rows or strings.
// It also fails on broken XML, which the library would take for the end of a sheet.
func checkTokens(content io.Reader) error {
	limited := &meter{Reader: content, limit: maxToken}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = charset.NewReaderLabel
	for {
		token, err := decoder.Token()
		switch end, _ := token.(xml.EndElement); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && limited.taken > limited.limit:
			return err
		case err != nil:
			return damaged(err)
		case end.Name.Local == "row" || end.Name.Local == "si" || end.Name.Local == "hyperlink":
			limited.taken = 0
		}
	}
}

func openWorkbook(archive *zip.Reader, packed *spooled, o Options) (*list, error) {
	if err := checkWorkbook(archive); err != nil {
		return nil, err
	}
	folder, err := newScratch() // large sheets are unpacked there
	if err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(packed.Reader(), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: 8 << 20, TmpDir: folder.path})
	if err != nil {
		folder.Close()
		return nil, fmt.Errorf("the xlsx workbook cannot be read: %w", err)
	}
	var parts []part
	for _, name := range book.GetSheetList() {
		if o.Sheet == "" || strings.EqualFold(name, o.Sheet) {
			parts = append(parts, sheetPart(book, name, o))
		}
	}
	l, err := openBest(parts, o)
	if err != nil {
		book.Close()
		folder.Close()
		return nil, err
	}
	l.closers = append(l.closers, book, folder)
	return l, nil
}

// sheetRows calls each for every row that is not blank, until it returns false.
func sheetRows(book *excelize.File, sheet string, each func(textfile.Row) bool) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return fmt.Errorf("row %d: %w", line, err)
		}
		if row := (textfile.Row{Line: line, Cells: cells}); row.Width() > 0 && !each(row) {
			return nil
		}
	}
	return rows.Error()
}

func sheetPart(book *excelize.File, sheet string, o Options) part {
	var head []textfile.Row
	cells := 0
	err := sheetRows(book, sheet, func(row textfile.Row) bool {
		if !isComment(&row) {
			head, cells = append(head, row), cells+len(row.Cells)
		}
		return len(head) < 1000 && cells < 200_000
	})
	var t table
	if err == nil {
		l := newLayout(head, textfile.NoSeparator)
		l.isSheet = true
		t, err = newTable(l, o)
	}
	p := part{name: sheet, open: func() (*list, error) {
		return &list{Report: Report{Form: t.form(), Unit: t.weights.unit}, table: &t, read: func(each func(batch) bool) error {
			rows := batcher[textfile.Row]{each: each, read: func(s *sink, row textfile.Row) { t.read(s, &row) }}
			defer rows.flush()
			return sheetRows(book, sheet, func(row textfile.Row) bool {
				// A sheet leaves out the empty cells at the end of a row.
				row.Cells = append(row.Cells, make([]string, max(0, len(t.header.Cells)-len(row.Cells)))...)
				rows.add(row, 32*len(row.Cells))
				return !rows.stopped
			})
		}}, nil
	}}
	p.urls, p.err = t.describe(o.Site, err)
	return p
}
