package prefilter

// A rank says how often a code unit turns up in logs, prose and binaries. It is
// logarithmic: 255 stands for one unit in four or more, and each halving below
// that for half as many. A letter is ranked within text of its own script,
// because that is where people look for it.
const halving = 12

func unitRank(u uint16) uint8 {
	if u < 0x80 {
		return byteRanks[u]
	}
	return nonASCII(u)
}

// Estimates for the characters that have no measured rank of their own.
const (
	everywhere = 255 - 3*halving  // vowels and particles: 1 in 32
	frequent   = 255 - 5*halving  // a letter of a small alphabet: 1 in 128
	occasional = 255 - 7*halving  // accents, punctuation, syllables: 1 in 512
	scarce     = 255 - 10*halving // capitals, ideographs, symbols: 1 in 4,096
)

func nonASCII(u uint16) uint8 {
	switch {
	case u >= 0x0400 && u < 0x0460:
		return cyrillicRanks[u-0x0400]
	case u >= 0x4E00 && u < 0xA000:
		return ideograph(u)
	case u >= 0xD800 && u < 0xDC00, u == 0xFFFF:
		return everywhere // a whole script shares one high surrogate; FFFF pads binaries
	}
	switch u {
	case 'é', 'α', 'ε', 'ι', 'ν', 'ο', 'τ', 'ا', 'ل', 'ي', 'ו', 'י', 'ा', 'र', 'า', 'น',
		'い', 'の', '、', '。', '，', '이', '다':
		return everywhere
	}
	switch {
	case u >= 0x03AC && u < 0x03D0, // Greek small letters
		u >= 0x0560 && u < 0x1100, // Armenian to Georgian
		u >= 0x3040 && u < 0x3100: // kana
		return frequent
	case u >= 0x00DF && u < 0x0180, // accented Latin
		u >= 0x1E00 && u < 0x2030, // Vietnamese, polytonic Greek, dashes and quotes
		u >= 0x3000 && u < 0x3040, // CJK punctuation
		u >= 0xAC00 && u < 0xE000, // Hangul, low surrogates
		u >= 0xFF00:               // full-width forms, U+FFFD
		return occasional
	}
	return scarce
}

// ideograph singles out the few characters that make up much of Chinese text.
func ideograph(u uint16) uint8 {
	switch u {
	case '我', '的', '你', '是', '不', '了', '一', '们':
		return everywhere
	case '他', '这', '有', '在', '么', '好', '人', '个', '要', '来', '那', '什', '就', '会',
		'到', '吗', '没', '去', '说', '想', '上', '可', '看', '道', '能', '吧', '为', '很':
		return frequent
	case '里', '她', '知', '得', '以', '子', '过', '事', '都', '生', '下', '还', '对', '大',
		'也', '样', '真', '时', '啊', '天', '斯', '和', '怎', '做', '点', '起', '出', '开',
		'小', '多', '只', '谢', '家', '现', '给', '但', '把', '着', '让', '别', '走', '快',
		'意', '如', '回', '后', '心', '自', '地', '些', '克', '然', '话', '再', '打', '死',
		'儿', '所', '用', '跟', '听', '见', '德', '妈', '呢', '它', '定', '先', '发', '女',
		'行', '前', '当', '经', '太', '找', '爱', '西', '等', '果', '中', '法', '哪', '该':
		return occasional
	}
	return scarce
}

// byteRanks comes from counts over system logs and English, Russian and Chinese
// prose. Lead bytes of other scripts are raised to what those scripts give them,
// and bytes 00 to 06 to what they reach as the high half of UTF-16 units.
var byteRanks = [256]uint8{
	255, 218, 218, 218, 218, 218, 218, 120, 120, 195, 212, 120, 120, 195, 120, 120, // 00
	120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, // 10
	244, 168, 147, 139, 142, 139, 139, 189, 167, 167, 139, 139, 198, 199, 216, 162, // 20
	226, 222, 217, 209, 209, 209, 204, 204, 205, 201, 207, 143, 139, 181, 139, 178, // 30
	152, 184, 174, 181, 177, 176, 170, 159, 174, 194, 160, 155, 175, 179, 180, 175, // 40
	169, 146, 181, 191, 183, 159, 155, 182, 139, 169, 149, 184, 139, 184, 139, 176, // 50
	139, 224, 195, 211, 213, 233, 199, 203, 216, 221, 160, 198, 214, 208, 222, 228, // 60
	203, 149, 222, 220, 226, 213, 190, 199, 180, 205, 148, 139, 139, 139, 149, 120, // 70
	208, 207, 210, 199, 193, 185, 188, 193, 205, 190, 182, 196, 199, 191, 189, 197, // 80
	187, 197, 178, 178, 182, 178, 182, 184, 190, 184, 196, 181, 195, 185, 178, 191, // 90
	191, 181, 178, 178, 180, 192, 181, 179, 182, 178, 179, 178, 181, 181, 183, 197, // A0
	213, 192, 199, 189, 198, 211, 185, 191, 213, 195, 207, 209, 206, 213, 216, 201, // B0
	132, 132, 206, 223, 206, 206, 206, 206, 206, 206, 206, 206, 206, 206, 249, 249, // C0
	249, 249, 206, 206, 206, 206, 206, 249, 249, 249, 206, 206, 206, 206, 206, 206, // D0
	249, 223, 223, 249, 230, 234, 230, 223, 223, 223, 223, 223, 223, 223, 206, 206, // E0
	206, 206, 206, 206, 206, 132, 132, 132, 132, 132, 132, 132, 132, 132, 132, 211, // F0
}

// cyrillicRanks covers U+0400 to U+045F, from counts over Russian prose, with a
// floor for the letters of other languages.
var cyrillicRanks = [96]uint8{
	120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 120, // 0400
	165, 162, 177, 154, 177, 155, 124, 155, 167, 120, 173, 158, 175, 182, 175, 179, // 0410
	156, 174, 176, 159, 139, 168, 120, 164, 161, 120, 120, 120, 120, 168, 127, 178, // 0420
	230, 204, 216, 201, 214, 232, 197, 201, 225, 198, 213, 218, 215, 225, 236, 209, // 0430
	219, 221, 228, 211, 162, 187, 173, 202, 194, 172, 144, 206, 208, 183, 188, 206, // 0440
	171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, 171, // 0450
}
