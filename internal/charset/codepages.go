package charset

import (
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
	labels string // the preferred one first
	single **charmap.Charmap
	multi  *encoding.Encoding
}

func (c *codePage) encoding() encoding.Encoding {
	if c.single != nil {
		return *c.single
	}
	return *c.multi
}

// Windows1252 is the code page of Western European Windows.
const Windows1252 = firstCodePage

var codePages = [...]codePage{
	{single: &charmap.Windows1252, labels: "windows-1252 cp1252 x-cp1252 ansi_x3.4-1968 ascii us-ascii cp819 ibm819 " +
		"csisolatin1 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 l1 latin1 latin-1"},
	{single: &charmap.Windows874, labels: "windows-874 cp874 dos-874 iso-8859-11 iso8859-11 iso885911 tis-620"},
	{single: &charmap.Windows1250, labels: "windows-1250 cp1250 x-cp1250"},
	{single: &charmap.Windows1251, labels: "windows-1251 cp1251 x-cp1251"},
	{single: &charmap.Windows1253, labels: "windows-1253 cp1253 x-cp1253"},
	{single: &charmap.Windows1254, labels: "windows-1254 cp1254 x-cp1254 csisolatin5 iso-8859-9 iso-ir-148 " +
		"iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5"},
	{single: &charmap.Windows1255, labels: "windows-1255 cp1255 x-cp1255"},
	{single: &charmap.Windows1256, labels: "windows-1256 cp1256 x-cp1256"},
	{single: &charmap.Windows1257, labels: "windows-1257 cp1257 x-cp1257"},
	{single: &charmap.Windows1258, labels: "windows-1258 cp1258 x-cp1258"},
	{single: &charmap.ISO8859_2, labels: "iso-8859-2 csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2"},
	{single: &charmap.ISO8859_3, labels: "iso-8859-3 csisolatin3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 latin3"},
	{single: &charmap.ISO8859_4, labels: "iso-8859-4 csisolatin4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 latin4"},
	{single: &charmap.ISO8859_5, labels: "iso-8859-5 csisolatincyrillic cyrillic iso-ir-144 iso8859-5 iso88595 iso_8859-5 iso_8859-5:1988"},
	{single: &charmap.ISO8859_6, labels: "iso-8859-6 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 " +
		"iso-8859-6-e iso-8859-6-i iso-ir-127 iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987"},
	{single: &charmap.ISO8859_7, labels: "iso-8859-7 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 " +
		"iso8859-7 iso88597 iso_8859-7 iso_8859-7:1987 sun_eu_greek"},
	{single: &charmap.ISO8859_8, labels: "iso-8859-8 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 " +
		"iso8859-8 iso88598 iso_8859-8 iso_8859-8:1988 visual iso-8859-8-i csiso88598i logical"},
	{single: &charmap.ISO8859_10, labels: "iso-8859-10 csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6"},
	{single: &charmap.ISO8859_13, labels: "iso-8859-13 iso8859-13 iso885913"},
	{single: &charmap.ISO8859_14, labels: "iso-8859-14 iso8859-14 iso885914"},
	{single: &charmap.ISO8859_15, labels: "iso-8859-15 csisolatin9 iso8859-15 iso885915 iso_8859-15 l9"},
	{single: &charmap.ISO8859_16, labels: "iso-8859-16"},
	{single: &charmap.KOI8R, labels: "koi8-r cskoi8r koi koi8 koi8_r"},
	{single: &charmap.KOI8U, labels: "koi8-u koi8-ru"},
	{single: &charmap.Macintosh, labels: "macintosh csmacintosh mac x-mac-roman"},
	{single: &charmap.MacintoshCyrillic, labels: "x-mac-cyrillic x-mac-ukrainian"},
	{single: &charmap.CodePage437, labels: "ibm437 cp437 437"},
	{single: &charmap.CodePage850, labels: "ibm850 cp850 850"},
	{single: &charmap.CodePage852, labels: "ibm852 cp852 852"},
	{single: &charmap.CodePage866, labels: "ibm866 cp866 866 csibm866"},
	{single: &charmap.XUserDefined, labels: "x-user-defined"},
	{multi: &japanese.ShiftJIS, labels: "shift_jis shift-jis sjis x-sjis csshiftjis ms932 cp932 ms_kanji windows-31j"},
	{multi: &japanese.EUCJP, labels: "euc-jp cseucpkdfmtjapanese x-euc-jp"},
	{multi: &japanese.ISO2022JP, labels: "iso-2022-jp csiso2022jp"},
	{multi: &simplifiedchinese.GBK, labels: "gbk x-gbk cp936 chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58"},
	{multi: &simplifiedchinese.GB18030, labels: "gb18030"},
	{multi: &traditionalchinese.Big5, labels: "big5 big5-hkscs cp950 cn-big5 csbig5 x-x-big5"},
	{multi: &korean.EUCKR, labels: "euc-kr cp949 cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 " +
		"ks_c_5601-1989 ksc5601 ksc_5601 windows-949"},
}
