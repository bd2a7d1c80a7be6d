// Package office renders the XML members of Office Open XML and OpenDocument files: text
// as paragraphs, and sheets as rows. The markup is that of ECMA-376, Transitional or Strict,
// and of OpenDocument 1.x.
package office

import (
	"io"
	"path"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/render"
)

// HeadLen is enough of a member to hold its first tag, with all its namespaces.
const HeadLen = 16 << 10

// A Package is a zip archive that may be a document. It is safe for concurrent use.
type Package struct {
	// Open opens a member, whose path may be in any case. If there is none, it returns
	// fs.ErrNotExist.
	Open func(path string) (io.ReadCloser, error)

	load sync.Once
	book workbook
}

// MayRender reports whether a member's path gives cause to ask for its Format.
func MayRender(member string) bool {
	switch top, _, _ := strings.Cut(member, "/"); top {
	case "word", "xl", "ppt":
		return strings.EqualFold(path.Ext(member), ".xml")
	}
	return path.Base(member) == "content.xml" || member == "styles.xml"
}

// Format returns the format of a member that starts with head, or nil if it is to be
// searched as it is. The first element decides, since the names of members vary.
func (p *Package) Format(member string, head []byte) *render.Format {
	switch root := rootOf(head); {
	case root == name{sheet, "worksheet"}:
		return formatOf("Excel sheet", "rows", func(out *output) handler { return newWorksheet(out, p.workbook()) })
	case root == name{odfOffice, "document-content"} && member == "content.xml" && p.isSpreadsheet():
		return formatOf("OpenDocument spreadsheet", "rows", newTables)
	case root.vocabulary == odfOffice:
		return formatOf("OpenDocument text", "paragraphs", newText)
	case !holdsParagraphs(root):
		return nil
	case strings.HasPrefix(member, "word/"):
		return formatOf("Word text", "paragraphs", newText)
	case strings.HasPrefix(member, "ppt/"):
		return formatOf("PowerPoint text", "paragraphs", newText)
	}
	return formatOf("Excel text", "paragraphs", newText)
}

func formatOf(name, holds string, newHandler func(*output) handler) *render.Format {
	return &render.Format{Name: name, Holds: holds, Open: func(source *render.Source) render.Document {
		return &document{source: source, newHandler: newHandler}
	}}
}

// spreadsheetType is also the start of a template's type.
const spreadsheetType = "application/vnd.oasis.opendocument.spreadsheet"

func (p *Package) isSpreadsheet() bool {
	member, err := p.Open("mimetype")
	if err != nil { // its own search reports any damage
		return false
	}
	defer member.Close() //nolint:errcheck // it was only read
	got, _ := io.ReadAll(io.LimitReader(member, int64(len(spreadsheetType))))
	return string(got) == spreadsheetType
}
