package office

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/u16find/u16find/internal/dev/rendertest"
)

const (
	wordSpace = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" ` +
		`xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"`
	slideSpace = `xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"`
	sheetSpace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	odfSpace   = `xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" ` +
		`xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"`
)

type members map[string]string

func (m members) pack() *Package {
	return &Package{Open: func(path string) (io.ReadCloser, error) {
		if data, found := m[path]; found {
			return io.NopCloser(strings.NewReader(data)), nil
		}
		return nil, fs.ErrNotExist
	}}
}

func renderMember(t *testing.T, p *Package, path, data string) rendertest.Result {
	t.Helper()
	format := p.Format(path, []byte(data[:min(len(data), HeadLen)]))
	if !MayRender(path) || format == nil {
		t.Fatalf("%s is not recognised", path)
	}
	return rendertest.Render(t, format, []byte(data))
}

func expect(t *testing.T, got rendertest.Result, damage string, lines ...string) {
	t.Helper()
	if errors := strings.Join(got.Errors, "; "); !slices.Equal(got.Lines, lines) || len(got.Errors) > 1 || (errors == "") != (damage == "") || !strings.Contains(errors, damage) {
		t.Errorf("got %.200q and %q, want %.200q and %q", got.Lines[:min(len(got.Lines), 20)], errors, lines[:min(len(lines), 20)], damage)
	}
}

func wordOf(body string) string {
	return "<w:document " + wordSpace + "><w:body>" + body + "</w:body></w:document>"
}

func odfOf(body string) string {
	return "<office:document-content " + odfSpace + "><office:body>" + body + "</office:body></office:document-content>"
}

func runOf(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func renderWord(t *testing.T, body string) rendertest.Result {
	t.Helper()
	return renderMember(t, members{}.pack(), "word/document.xml", wordOf(body))
}

func TestWordParagraphs(t *testing.T) {
	box := "<w:txbxContent><w:p>" + runOf("boxed") + "</w:p></w:txbxContent>"
	either := func(choice, fallback string) string {
		return "<mc:AlternateContent><mc:Choice>" + choice + "</mc:Choice><mc:Fallback>" + fallback + "</mc:Fallback></mc:AlternateContent>"
	}
	for body, want := range map[string][]string{
		runOf("bud") + `<w:proofErr/><w:bookmarkStart/><w:hyperlink>` + runOf("get &amp; &#x44f;") + "</w:hyperlink>": {"budget & я"},
		"\n  <w:r>\n <w:t> a\r\nb </w:t>\n</w:r>\n": {" a b "},
		`<w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr><w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>`: {"a b c"},
		"<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>ma</w:t><w:softHyphen/><w:t>il</w:t></w:r>":                               {"e-mail"},
		runOf("a") + "<w:del><w:r><w:tab/><w:delText>b</w:delText></w:r></w:del><w:ins>" + runOf("c") + "</w:ins>":         {"ac"},
		"<w:moveFrom>" + runOf("a") + "</w:moveFrom><w:moveTo>" + runOf("b") + "</w:moveTo>":                               {"b"},
		"<w:r><w:instrText> PAGE </w:instrText></w:r>" + runOf("7"):                                                        {"7"},
		"<w:ruby><w:rt>" + runOf("とう") + "</w:rt><w:rubyBase>" + runOf("東") + "</w:rubyBase></w:ruby>" + runOf("京"):        {"東京"},
		runOf("bud") + either("<posOffset>914400</posOffset>"+box, box) + runOf("get"):                                     {"budget", "boxed"},
		runOf("a") + either("<symEx/>", runOf("😀")):                                                                        {"a😀"},
		runOf("let ") + "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>":                                                       {"let x"},
		runOf("R&D \xff<![CDATA[<b>]]>"):                                                                                   {"R&D \uFFFD<b>"},
		"":                                                                                                                 {""},
	} {
		expect(t, renderWord(t, "<w:p>"+body+"</w:p>"), "", want...)
	}
}

func TestTheNetGetsWhatNoLineShows(t *testing.T) {
	got := renderWord(t, `<w:p w:rsid="00C0FFEE"><w:del><w:r><w:delText>old </w:delText></w:r><w:r><w:delText>price</w:delText></w:r></w:del></w:p><w:p/>`)
	for _, want := range []string{"00C0FFEE", "old price\n", "</w:p>\n<w:p/>\n"} {
		if !strings.Contains(string(got.Stored), want) {
			t.Errorf("%q is not in %q", want, got.Stored)
		}
	}
}

func TestMembersWithParagraphs(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + wordOf("<w:p>"+runOf("a b")+"</w:p>"))
	if err != nil {
		t.Fatal(err)
	}
	for path, data := range map[string]string{
		"word/document.xml":  wide,
		"word/document2.xml": "\uFEFF<document xmlns='http://purl.oclc.org/ooxml/wordprocessingml/main'><p><r><t>a b</t></r></p></document>",
		"word/header1.xml":   "<w:hdr " + wordSpace + "><w:tbl><w:tr><w:tc><w:p>" + runOf("a b") + "</w:p></w:tc></w:tr></w:tbl></w:hdr>",
		"word/footnotes.xml": "<w:footnotes " + wordSpace + "><w:footnote><w:p>" + runOf("a b") + "</w:p></w:footnote></w:footnotes>",
		"ppt/slides/slide1.xml": "<p:sld " + slideSpace + "><a:p><a:pPr><a:tabLst><a:tab/></a:tabLst></a:pPr>" +
			"<a:r><a:t>a</a:t></a:r><a:br/><a:fld><a:t>b</a:t></a:fld></a:p><p:attrName>ppt_x</p:attrName></p:sld>",
		"ppt/comments/comment1.xml": "<p:cmLst " + slideSpace + "><p:cm><p:text>a\nb</p:text></p:cm></p:cmLst>",
		"xl/comments1.xml":          "<comments " + sheetSpace + "><author>x</author><text><r><t>a </t></r><r><t>b</t></r><rPh><t>y</t></rPh></text></comments>",
		"styles.xml":                "<office:document-styles " + odfSpace + "><footer><text:p>a b</text:p></footer></office:document-styles>",
		"Object 1/content.xml":      odfOf("<text:p>a b</text:p>"),
	} {
		expect(t, renderMember(t, members{}.pack(), path, data), "", "a b")
	}
}

func TestOtherMembersAreNotRendered(t *testing.T) {
	for _, data := range []string{
		"", "words", "<t>a</t>", "<document>a</document>", "<w:styles " + wordSpace + "/>", `<?xml version="1.0" encoding="windows-1252"?>` + wordOf(""),
	} {
		if format := (members{}).pack().Format("word/document.xml", []byte(data)); format != nil {
			t.Errorf("%q is %s", data, format.Name)
		}
	}
}

func TestOpenDocumentParagraphs(t *testing.T) {
	for body, want := range map[string][]string{
		"<text:h>\n  a\n  <text:span> b</text:span></text:h>\n<text:p/>":                                                                              {"a b", ""},
		`<text:p>a<text:s text:c="3"/>b<text:tab/>c<text:line-break/>e` + "\u2011ma\u00adil</text:p>":                                                 {"a   b c e-mail"},
		"<text:p>a<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>note</text:p></text:note-body></text:note> b</text:p>": {"a b", "note"},
		"<text:p>a<office:annotation><creator>x</creator><text:p>comment</text:p></office:annotation><control>b</control></text:p>":                   {"ab", "comment"},
		"<text:p>a<draw:frame><title>x</title><draw:text-box><text:p>box</text:p></draw:text-box></draw:frame>b</text:p>":                             {"ab", "box"},
		"<text:tracked-changes><text:deletion><text:p>old</text:p></text:deletion></text:tracked-changes><text:p>new</text:p>":                        {"new"},
		"<text:p><text:ruby><text:ruby-base>東</text:ruby-base><text:ruby-text>とう</text:ruby-text></text:ruby>京</text:p>":                              {"東京"},
	} {
		expect(t, renderMember(t, members{}.pack(), "content.xml", odfOf(body)), "", want...)
	}
}

func TestLongDocument(t *testing.T) {
	const count = 5000
	long := strings.Repeat("x", maxPiece+1)
	got := renderWord(t, strings.Repeat("<w:p>"+runOf("a")+runOf("b")+"</w:p>", count)+"<w:p>"+runOf(long)+runOf("y")+"</w:p>")
	expect(t, got, "", append(slices.Repeat([]string{"ab"}, count), long+"y")...)
}

func TestDamagedMarkup(t *testing.T) {
	const later = "later words"
	start := "<w:p>" + runOf("a") + "</w:p><w:p>" + runOf("b")
	for damage, body := range map[string]string{
		"closes nothing":    "</w:x>",
		"nested too deeply": strings.Repeat("<w:r>", 20000),
		"more than 16 MiB":  `<w:r a="` + strings.Repeat("x", 2*maxMarkup+1) + `"/>`,
		"truncated":         "<!--",
	} {
		got := renderWord(t, start+body+"</w:p><w:p>"+runOf(later)+"</w:p>")
		if expect(t, got, damage, "a", "b"); !strings.Contains(string(got.Stored), later) {
			t.Errorf("%s: the net does not get the rest", damage)
		}
	}
	expect(t, renderMember(t, members{}.pack(), "content.xml", odfOf(`<text:p>a<text:s text:c="99999999999999999999"/></text:p>`)), "more than 64 MiB", "a")
}

func FuzzFormats(f *testing.F) {
	f.Add(wordOf("<w:p><mc:AlternateContent><mc:Choice><w:p>"+runOf("a&lt;")+"</w:p></mc:Choice></mc:AlternateContent><w:tab/></w:p>"), "")
	f.Add(odfOf(`<table:table><table:table-row table:number-rows-repeated="2"><table:table-cell office:value="1">`+
		`<office:annotation><text:p>a<text:s text:c="2"/></text:p></office:annotation></table:table-cell></table:table-row></table:table>`), "")
	cells := sheetOf(`<row r="2"><c r="B2" t="s"><v>0</v></c><c s="0"><v>1.5</v></c><c t="inlineStr"><is><t>_x0041_</t></is></c></row>`)
	f.Add(cells, stringsOf("<si><t>a</t><rPh><t>b</t></rPh></si>"))
	f.Add(cells, stylesOf(`[h]:mm:ss.0"x";0%`))
	f.Fuzz(func(t *testing.T, data, other string) {
		p := members{"mimetype": spreadsheetType, stringsMember: other, "xl/styles.xml": other}.pack()
		for _, path := range []string{"content.xml", "styles.xml"} {
			if format := p.Format(path, []byte(data)); format != nil {
				rendertest.Render(t, format, []byte(data))
			}
		}
		if format, _ := p.SharedStrings(true); format != nil {
			rendertest.Render(t, format, nil)
		}
	})
}
