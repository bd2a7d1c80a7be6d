package charset

import (
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// codePage is a legacy encoding. It points at the library's variables, so that
// the table is static data; x/text's own index would cost start-up time.
type codePage struct {
	labels  string // the preferred one first
	numbers string // by which Windows knows it
	single  **charmap.Charmap
	chars   string // in place of single, for a page that the library lacks
	multi   *encoding.Encoding
	spares  []spare
	zones   []zone
	traits  traits
}

type traits uint8

const (
	detected traits = 1 << iota // chosen with no flag
	dos                         // Windows uses it for the console and for names in archives
	ebcdic                      // ASCII is stored differently too
	modal                       // escape sequences switch between character sets
	jis                         // its signs have two mappings to Unicode
)

// page returns the row of e, or for an encoding that is no code page an empty one.
func (e Encoding) page() *codePage {
	if !e.IsCodePage() {
		return &noPage
	}
	return &codePages[e-firstCodePage]
}

var noPage codePage

// IsCodePage reports whether e is a legacy encoding, rather than Unicode or bytes.
func (e Encoding) IsCodePage() bool { return e >= firstCodePage }

// ExtendsASCII reports whether e is a code page that stores ASCII as it is.
func (e Encoding) ExtendsASCII() bool { return e.IsCodePage() && e.page().traits&ebcdic == 0 }

// Modal reports whether the meaning of a byte depends on the escape sequence
// before it, as in ISO-2022-JP.
func (e Encoding) Modal() bool { return e.page().traits&modal != 0 }

// DOS reports whether e is one of the pages that Windows calls OEM.
func (e Encoding) DOS() bool { return e.page().traits&dos != 0 }

// CodePages returns all code pages.
func CodePages() []Encoding {
	all := make([]Encoding, len(codePages))
	for i := range all {
		all[i] = firstCodePage + Encoding(i)
	}
	return all
}

// Detected returns the code pages that are recognised with no flag.
func Detected() []Encoding {
	return slices.DeleteFunc(CodePages(), func(e Encoding) bool { return e.page().traits&detected == 0 })
}

// Windows1252 is the code page of Western European Windows.
const Windows1252 = firstCodePage

// windows1258 is the code page of Vietnamese Windows.
const windows1258 = firstCodePage + 9

// A row's place gives its Encoding a value that programs may have stored, so new rows go last.
var codePages = [...]codePage{
	{single: &charmap.Windows1252, numbers: "1252 28591 20127", traits: detected,
		labels: "windows-1252 cp1252 x-cp1252 ansi_x3.4-1968 ascii us-ascii cp819 ibm819 " +
			"csisolatin1 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 l1 latin1 latin-1"},
	{single: &charmap.Windows874, numbers: "874", traits: detected | dos,
		labels: "windows-874 cp874 dos-874 iso-8859-11 iso8859-11 iso885911 tis-620"},
	{single: &charmap.Windows1250, numbers: "1250", traits: detected,
		labels: "windows-1250 cp1250 x-cp1250"},
	{single: &charmap.Windows1251, numbers: "1251", traits: detected,
		labels: "windows-1251 cp1251 x-cp1251"},
	{single: &charmap.Windows1253, numbers: "1253", traits: detected,
		labels: "windows-1253 cp1253 x-cp1253"},
	{single: &charmap.Windows1254, numbers: "1254 28599", traits: detected,
		labels: "windows-1254 cp1254 x-cp1254 csisolatin5 iso-8859-9 iso-ir-148 " +
			"iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5"},
	{single: &charmap.Windows1255, numbers: "1255", traits: detected,
		labels: "windows-1255 cp1255 x-cp1255"},
	{single: &charmap.Windows1256, numbers: "1256", traits: detected,
		labels: "windows-1256 cp1256 x-cp1256"},
	{single: &charmap.Windows1257, numbers: "1257", traits: detected,
		labels: "windows-1257 cp1257 x-cp1257"},
	{single: &charmap.Windows1258, numbers: "1258", traits: detected | dos,
		labels: "windows-1258 cp1258 x-cp1258"},
	{single: &charmap.ISO8859_2, numbers: "28592", traits: detected,
		labels: "iso-8859-2 csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2"},
	{single: &charmap.ISO8859_3, numbers: "28593",
		labels: "iso-8859-3 csisolatin3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 latin3"},
	{single: &charmap.ISO8859_4, numbers: "28594", traits: detected,
		labels: "iso-8859-4 csisolatin4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 latin4"},
	{single: &charmap.ISO8859_5, numbers: "28595", traits: detected,
		labels: "iso-8859-5 csisolatincyrillic cyrillic iso-ir-144 iso8859-5 iso88595 iso_8859-5 iso_8859-5:1988"},
	{single: &charmap.ISO8859_6, numbers: "28596 708", traits: detected,
		labels: "iso-8859-6 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 " +
			"iso-8859-6-e iso-8859-6-i iso-ir-127 iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987"},
	{single: &charmap.ISO8859_7, numbers: "28597", traits: detected,
		labels: "iso-8859-7 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 " +
			"iso8859-7 iso88597 iso_8859-7 iso_8859-7:1987 sun_eu_greek"},
	{single: &charmap.ISO8859_8, numbers: "28598 38598", traits: detected,
		labels: "iso-8859-8 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 " +
			"iso8859-8 iso88598 iso_8859-8 iso_8859-8:1988 visual iso-8859-8-i csiso88598i logical"},
	{single: &charmap.ISO8859_10, numbers: "28600",
		labels: "iso-8859-10 csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6"},
	{single: &charmap.ISO8859_13, numbers: "28603", traits: detected,
		labels: "iso-8859-13 iso8859-13 iso885913"},
	{single: &charmap.ISO8859_14, numbers: "28604",
		labels: "iso-8859-14 iso8859-14 iso885914"},
	{single: &charmap.ISO8859_15, numbers: "28605", traits: detected,
		labels: "iso-8859-15 csisolatin9 iso8859-15 iso885915 iso_8859-15 l9"},
	{single: &charmap.ISO8859_16, numbers: "28606", traits: detected,
		labels: "iso-8859-16"},
	{single: &charmap.KOI8R, numbers: "20866", traits: detected,
		labels: "koi8-r cskoi8r koi koi8 koi8_r"},
	{single: &charmap.KOI8U, numbers: "21866", traits: detected,
		labels: "koi8-u koi8-ru"},
	{single: &charmap.Macintosh, numbers: "10000", traits: detected,
		labels: "macintosh csmacintosh mac x-mac-roman mac-roman macroman"},
	{single: &charmap.MacintoshCyrillic, numbers: "10007 10017", traits: detected,
		labels: "x-mac-cyrillic x-mac-ukrainian"},
	{single: &charmap.CodePage437, numbers: "437", traits: detected | dos,
		labels: "ibm437 cp437"},
	{single: &charmap.CodePage850, numbers: "850", traits: detected | dos,
		labels: "ibm850 cp850"},
	{single: &charmap.CodePage852, numbers: "852", traits: detected | dos,
		labels: "ibm852 cp852"},
	{single: &charmap.CodePage866, numbers: "866", traits: detected | dos,
		labels: "ibm866 cp866 csibm866"},
	{single: &charmap.XUserDefined,
		labels: "x-user-defined"},
	{multi: &japanese.ShiftJIS, numbers: "932", traits: detected | dos | jis, spares: shiftJISSpares, zones: shiftJISZones,
		labels: "shift_jis shift-jis sjis x-sjis csshiftjis ms932 cp932 ms_kanji windows-31j"},
	{multi: &japanese.EUCJP, numbers: "51932 20932", traits: detected | jis, spares: eucJPSpares,
		labels: "euc-jp cseucpkdfmtjapanese x-euc-jp"},
	{multi: &japanese.ISO2022JP, numbers: "50220 50221 50222", traits: detected | modal | jis, spares: iso2022JPSpares,
		labels: "iso-2022-jp csiso2022jp"},
	{multi: &simplifiedchinese.GB18030, numbers: "936 20936", traits: detected | dos, spares: gb18030Spares, zones: gb18030Zones,
		labels: "gbk x-gbk cp936 chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58"},
	{multi: &simplifiedchinese.GB18030, numbers: "54936", spares: gb18030Spares, zones: gb18030Zones,
		labels: "gb18030"},
	{multi: &traditionalchinese.Big5, numbers: "950", traits: detected | dos, spares: big5Spares,
		labels: "big5 big5-hkscs cp950 cn-big5 csbig5 x-x-big5"},
	{multi: &korean.EUCKR, numbers: "949 51949", traits: detected | dos,
		labels: "euc-kr cp949 cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 " +
			"ks_c_5601-1989 ksc5601 ksc_5601 windows-949"},
	{single: &charmap.CodePage037, numbers: "37 037", traits: ebcdic, labels: "ibm037 ibm-037 ebcdic-cp-us"},
	{single: &charmap.CodePage1047, numbers: "1047", traits: ebcdic, labels: "ibm1047 ibm-1047"},
	{single: &charmap.CodePage1140, numbers: "1140", traits: ebcdic, labels: "ibm1140 ibm01140 ibm-1140"},
	{single: &charmap.CodePage855, numbers: "855", traits: detected | dos, labels: "ibm855"},
	{single: &charmap.CodePage858, numbers: "858", traits: dos, labels: "ibm858"},
	{single: &charmap.CodePage860, numbers: "860", traits: detected | dos, labels: "ibm860"},
	{single: &charmap.CodePage862, numbers: "862", traits: detected | dos, labels: "ibm862 dos-862"},
	{single: &charmap.CodePage863, numbers: "863", traits: detected | dos, labels: "ibm863"},
	{single: &charmap.CodePage865, numbers: "865", traits: detected | dos, labels: "ibm865"},
	{chars: cp720, numbers: "720", traits: detected | dos, labels: "dos-720 ibm720"},
	{chars: cp737, numbers: "737", traits: detected | dos, labels: "ibm737"},
	{chars: cp775, numbers: "775", traits: detected | dos, labels: "ibm775"},
	{chars: cp857, numbers: "857", traits: detected | dos, labels: "ibm857"},
	{chars: cp500, numbers: "500", traits: ebcdic, labels: "ibm500 ibm-500 ebcdic-cp-be ebcdic-cp-ch"},
}
