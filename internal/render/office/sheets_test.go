package office

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/rendertest"
	"github.com/u16find/u16find/internal/render"
)

func sheetOf(rows string) string {
	return "<worksheet " + sheetSpace + "><sheetData>" + rows + "</sheetData></worksheet>"
}

func stringsOf(items string) string { return "<sst " + sheetSpace + ">" + items + "</sst>" }

// stylesOf has one style, with a format of its own.
func stylesOf(code string) string {
	return strings.Replace(builtInStyle(164), "<cellStyleXfs>", `<numFmts><numFmt numFmtId="164" formatCode="`+html.EscapeString(code)+`"/></numFmts><cellStyleXfs>`, 1)
}

func builtInStyle(id int) string {
	return fmt.Sprintf(`<styleSheet %s><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="%d"/></cellXfs></styleSheet>`, sheetSpace, id)
}

func renderSheet(t *testing.T, p *Package, rows string) rendertest.Result {
	t.Helper()
	return renderMember(t, p, "xl/worksheets/sheet1.xml", sheetOf(rows))
}

func TestExcelRows(t *testing.T) {
	p := members{stringsMember: stringsOf("<si/><si><r><t>Ware</t></r><r><t>house</t></r></si><si><t>a_x000D_\nb</t></si>")}.pack()
	for rows, want := range map[string][]string{
		`<row r="3"><c r="B3" t="s"><v>1</v></c><c r="C3" s="4"/><c r="D3"><f>A1*2</f><v>4</v></c><c r="E3" t="s"><v>0</v></c></row><row r="9"/>`: {"", "", "\tWarehouse\t\t4"},
		`<row><c t="s"><v>2</v></c><c/><c t="b"><v>1</v></c></row><row/><row><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c></row>`:                 {"a b\t\tTRUE", "", "FALSE\t#N/A"},
		`<row><c t="inlineStr"><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウ</t></rPh></is></c><c t="str"><v>007</v></c></row>`:                    {"東京\t007"},
		`<row><c t="str"><v>_x005F_x0041_ _xD83D__xDE00_ a_xyz` + "\t" + `_x0000_</v></c></row>`:                                                  {"_x0041_ 😀 a_xyz  "},
		`<row><c r="AB1" t="d"><v>2024-01-31</v></c></row>`:                                                                                       {strings.Repeat("\t", 27) + "2024-01-31"},
	} {
		expect(t, renderSheet(t, p, rows), "", want...)
	}
	expect(t, renderSheet(t, p, `<row><c t="s"><v>3</v></c><c t="s"><v>-1</v></c><c><v>1</v></c></row>`), "shared strings that are missing", "\t\t1")
	strict := `<x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData><x:row><x:c><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>`
	expect(t, renderMember(t, p, "xl/worksheets/a.xml", strict), "", "1")
}

func TestExcelNumbers(t *testing.T) {
	for _, c := range []struct{ styles, value, want string }{
		{"", "1250.5", "1250.5"}, {"", "7.0000000000000007E-2", "0.07"}, {"", "0.30000000000000004", "0.3"}, {"", "42.0", "42"},
		{"", "4.11111111111E+12", "4111111111110"}, {"", "12345678901234567890", "12345678901234567890"}, {"", "-1E+30", "-1E+30"}, {"", "0.0", "0"},
		{builtInStyle(9), "0.15", "15%"}, {stylesOf("0.0%"), "7.0000000000000007E-2", "7.0%"}, {stylesOf("00000"), "2134", "02134"},
		{stylesOf(`[Red]#,##0.00\ "days"_m`), "45322", "45,322.00 days"}, {stylesOf("General"), "45322", "45322"},
		{builtInStyle(4), "1250.5", "1,250.50"}, {builtInStyle(4), "-1234567.891", "-1,234,567.89"}, {builtInStyle(4), "-0.001", "0.00"},
		{builtInStyle(2), "1.005", "1.01"}, {builtInStyle(3), "999.5", "1,000"}, {builtInStyle(39), "-0.05", "(0.05)"}, {builtInStyle(2), "Inf", "Inf"},
		{stylesOf(`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`), "-1250.5", "$(1,250.50)"}, {builtInStyle(43), "0", "-"},
		{stylesOf(`#,##0.00\ [$€-407]`), "12", "12.00 €"}, {stylesOf(`0.0,,"M"`), "12345678", "12.3M"}, {stylesOf(".0#"), "12.5", "12.5"},
		{stylesOf(`000\-00\-0000`), "78051120", "078-05-1120"}, {stylesOf("0.00E+00"), "1250.5", "1250.5"}, {builtInStyle(1), "12345678901234567890", "12345678901234567890"},
		{stylesOf(`[<=9999999]###\-####;\(###\)\ ###\-####`), "2025550143", "(202) 555-0143"},
		{builtInStyle(14), "45322", "2024-01-31"}, {builtInStyle(14), "45322.75", "2024-01-31 18:00:00"}, {builtInStyle(22), "45322", "2024-01-31 00:00:00"},
		{builtInStyle(14), "1", "1900-01-01"}, {builtInStyle(14), "61", "1900-03-01"}, {builtInStyle(14), "-1", "-1"},
		{stylesOf(`[$-409]mmm;@`), "45322", "2024-01-31"}, {builtInStyle(20), "0.354166666666666", "08:30:00"},
		{stylesOf("mm:ss.000"), "0.500001", "12:00:00.086"}, {stylesOf("[h]:mm"), "1.5", "36:00:00"},
	} {
		expect(t, renderSheet(t, members{"xl/styles.xml": c.styles}.pack(), "<row><c><v>"+c.value+"</v></c></row>"), "", c.want)
	}
	mac := members{"xl/styles.xml": builtInStyle(14), "xl/workbook.xml": "<workbook " + sheetSpace + `><workbookPr date1904="1"/></workbook>`}
	expect(t, renderSheet(t, mac.pack(), "<row><c><v>43860</v></c></row>"), "", "2024-01-31")
}

func TestTheNetGetsSharedStringsThatNoRowShows(t *testing.T) {
	p := members{stringsMember: stringsOf("<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si><si><t>unused</t></si>")}.pack()
	expect(t, renderSheet(t, p, `<row><c t="s"><v>0</v></c></row>`), "", "東京")
	for toTheirEnds, want := range map[bool]string{true: "unused\nトウキョウ\n", false: ""} {
		format, err := p.SharedStrings(toTheirEnds)
		if err != nil {
			t.Fatal(err)
		}
		if got := rendertest.Render(t, format, nil); string(got.Stored) != want || got.Lines != nil {
			t.Errorf("got %q and the lines %q, want %q", got.Stored, got.Lines, want)
		}
	}
	if format, err := (members{stringsMember: stringsOf("<si></t>")}).pack().SharedStrings(true); format != nil || err == nil {
		t.Errorf("damaged strings give %v and %v", format, err)
	}
}

func cellOf(attributes, text string) string {
	return "<table:table-cell " + attributes + "><text:p>" + text + "</text:p></table:table-cell>"
}

func rowOf(times int, cells string) string {
	return fmt.Sprintf(`<table:table-row table:number-rows-repeated="%d">%s</table:table-row>`, times, cells)
}

func renderTable(t *testing.T, rows string) rendertest.Result {
	t.Helper()
	return renderMember(t, members{"mimetype": spreadsheetType}.pack(), "content.xml", odfOf("<table:table>"+rows+"</table:table>"))
}

func TestOpenDocumentRows(t *testing.T) {
	const empty, noted = `<table:table-cell table:number-columns-repeated="16384"/>`,
		"<table:table-cell><office:annotation><text:p>comment</text:p></office:annotation><text:p>a</text:p><text:p>b</text:p></table:table-cell>"
	for rows, want := range map[string][]string{
		rowOf(2, empty) + rowOf(2, cellOf(`table:number-columns-repeated="2"`, "a")+empty) + rowOf(1048572, empty):                                   {"", "", "a\ta", "a\ta"},
		rowOf(1, `<table:covered-table-cell/><table:table-cell office:value-type="float" office:value="1.5"/>`+cellOf(`office:value="0.15"`, "15%")): {"\t1.5\t15%"},
		"<table:shapes><draw:rect><text:p>shape</text:p></draw:rect></table:shapes><table:table-header-rows>" + rowOf(1, noted) + "</table:table-header-rows>" +
			rowOf(1, cellOf("", "c")): {"a b", "c", "shape", "comment"},
	} {
		expect(t, renderTable(t, rows), "", want...)
	}
}

func TestEachSheetRestartsItsRows(t *testing.T) {
	// A piece ends between the start of a sheet and its first row.
	table := "<table:table>" + strings.Repeat("<table:table-column/>", maxPiece/10) + rowOf(2, cellOf("", "a")) + "</table:table>"
	data := []byte(odfOf(table + "<table:table/>" + table + "<table:table>" + rowOf(1, cellOf("", "b")) + "</table:table>"))
	document := members{"mimetype": spreadsheetType}.pack().Format("content.xml", data[:HeadLen]).Open(&render.Source{Data: data})
	var got strings.Builder
	var p render.Piece
	for err := error(nil); err == nil; {
		p.Reset(';')
		if err = document.Next(&p); p.Restarts && len(p.Text) > 0 {
			got.WriteString("|")
		}
		got.Write(p.Text)
	}
	if want := "|a;a;|a;a;|b;"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func TestSheetsThatLie(t *testing.T) {
	first := `<row><c><v>1</v></c></row>`
	expect(t, renderSheet(t, members{}.pack(), first+`<row r="4000000000"><c><v>2</v></c></row>`), "100 times the size", "1")
	expect(t, renderSheet(t, members{}.pack(), first+`<row><c r="ZZZZZZZZZZZZZZZZZZ2"><v>2</v></c></row>`), "16,384 columns", "1")
	first = rowOf(1, cellOf("", "1"))
	expect(t, renderTable(t, first+rowOf(2_000_000_000, cellOf("", "2"))), "100 times the size", "1")
	expect(t, renderTable(t, first+rowOf(1, cellOf(`table:number-columns-repeated="99999999999"`, "2"))), "16,384 columns", "1", strings.Repeat("\t2", maxColumns)[1:])
}

func BenchmarkSheet(b *testing.B) {
	p := members{stringsMember: stringsOf("<si><t>Warehouse</t></si>")}.pack()
	data := []byte(sheetOf(strings.Repeat(`<row spans="1:2"><c r="A1" s="1" t="s"><v>0</v></c><c r="B1"><v>1250.5</v></c></row>`, 20000)))
	b.Run("rendered", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for format := p.Format("xl/a.xml", data); b.Loop(); {
			rendertest.Run(format, &render.Source{Data: data}, false)
		}
	})
	b.Run("tokens of encoding/xml", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			for decoder, err := xml.NewDecoder(bytes.NewReader(data)), error(nil); err == nil; {
				_, err = decoder.Token()
			}
		}
	})
}
