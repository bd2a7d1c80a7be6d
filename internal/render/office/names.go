package office

import "strings"

// A vocabulary stands for the namespaces that define the same elements.
type vocabulary uint8

const (
	unknown       vocabulary = iota
	word                     // w:
	equation                 // m:
	drawing                  // a:, the text of slides and shapes
	slides                   // p:
	sheet                    // Excel's cells
	chart                    // c:
	shapes                   // others that only hold a: paragraphs
	threads                  // Excel's threaded comments
	compatibility            // mc:
	odfOffice
	odfText
	odfTable
	odfFloating // draw: and svg:
)

type name struct {
	vocabulary vocabulary
	local      string
}

func vocabularyOf(namespace string) vocabulary {
	for _, prefix := range [...]string{
		"http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/",
		"urn:oasis:names:tc:opendocument:xmlns:", "http://schemas.microsoft.com/office/",
	} {
		if rest, found := strings.CutPrefix(namespace, prefix); found {
			return vocabularyByName(rest)
		}
	}
	return unknown
}

// vocabularyByName takes the end of a namespace. Those of Strict documents have no year.
func vocabularyByName(name string) vocabulary {
	switch name {
	case "wordprocessingml/2006/main", "wordprocessingml/main":
		return word
	case "officeDocument/2006/math", "officeDocument/math":
		return equation
	case "drawingml/2006/main", "drawingml/main":
		return drawing
	case "presentationml/2006/main", "presentationml/main":
		return slides
	case "spreadsheetml/2006/main", "spreadsheetml/main":
		return sheet
	case "drawingml/2006/chart", "drawingml/chart":
		return chart
	case "drawingml/2006/spreadsheetDrawing", "drawingml/spreadsheetDrawing", "drawingml/2006/diagram", "drawingml/diagram",
		"drawing/2008/diagram", "powerpoint/2018/8/main":
		return shapes
	case "spreadsheetml/2018/threadedcomments":
		return threads
	case "markup-compatibility/2006":
		return compatibility
	case "office:1.0":
		return odfOffice
	case "text:1.0":
		return odfText
	case "table:1.0":
		return odfTable
	case "drawing:1.0", "svg-compatible:1.0":
		return odfFloating
	}
	return unknown
}

// holdsParagraphs reports whether a member of an Office Open XML file is text, by its root.
// The others, such as styles and relationships, have their values in attributes.
func holdsParagraphs(root name) bool {
	switch root.local {
	case "document", "glossaryDocument", "hdr", "ftr", "footnotes", "endnotes", "comments",
		"sld", "notes", "sldLayout", "sldMaster", "notesMaster", "handoutMaster", "cmLst", "ThreadedComments",
		"chartSpace", "userShapes", "wsDr", "dataModel", "drawing":
		return root.vocabulary != unknown
	}
	return false
}

// A role is what an element does to the text in it.
type role uint8

const (
	plain         role = iota
	paragraph          // a line, whose text is in its runs
	bareParagraph      // a line, and all in it is text
	run                // text
	space              // a tab or a line break
	spaces             // as many as it says
	hyphen             // one that does not break
	floating           // a note, comment or shape: only its own paragraphs are text
	unshown            // nothing in it is text
	alternatives       // the same content for different readers
	alternative
)

func roleOf(n name) role {
	switch n.vocabulary {
	case word:
		return wordRole(n.local)
	case odfText:
		return odfTextRole(n.local)
	case odfFloating:
		return floating
	}
	switch n {
	case name{drawing, "p"}, name{sheet, "text"}:
		return paragraph
	case name{slides, "text"}, name{threads, "text"}, name{chart, "v"}:
		return bareParagraph
	case name{drawing, "t"}, name{equation, "t"}, name{sheet, "t"}:
		return run
	case name{drawing, "br"}:
		return space
	case name{odfOffice, "annotation"}:
		return floating
	case name{sheet, "rPh"}, name{odfTable, "tracked-changes"}: // a phonetic guide; cells as they were
		return unshown
	case name{compatibility, "AlternateContent"}:
		return alternatives
	case name{compatibility, "Choice"}, name{compatibility, "Fallback"}:
		return alternative
	}
	return plain
}

func wordRole(local string) role {
	switch local {
	case "p":
		return paragraph
	case "t":
		return run
	case "tab", "ptab", "br", "cr":
		return space
	case "noBreakHyphen":
		return hyphen
	case "del", "moveFrom", "rt", "pPr": // the last has tab stops
		return unshown
	}
	return plain
}

func odfTextRole(local string) role {
	switch local {
	case "p", "h":
		return bareParagraph
	case "tab", "line-break":
		return space
	case "s":
		return spaces
	case "note":
		return floating
	case "tracked-changes", "ruby-text", "number":
		return unshown
	}
	return plain
}
