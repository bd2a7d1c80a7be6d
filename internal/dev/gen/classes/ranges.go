package main

import "github.com/u16find/u16find/internal/encoding/legible"

const (
	neutral, latin, eastern, unsorted = legible.Neutral, legible.Latin, legible.Eastern, legible.Unsorted

	letter                  = 14 // of an alphabet
	everyday, unusual, rare = legible.EverydayCost, legible.UnusualCost, legible.RareCost
	control, invalid        = legible.ControlCost, legible.InvalidCost
)

const (
	greek = legible.Alphabets + iota
	cyrillic
	armenian
	hebrew
	arabic
	georgian
	tibetan
	ethiopic
	khmer
	minor // the alphabets that few texts use
	indic // each of the blocks from Devanagari to Lao has one more
)

// ranges gives the script and the cost of the characters from each entry up to the next.
var ranges = []struct {
	first  rune
	script legible.Script
	cost   legible.Cost
}{
	{0, neutral, control},
	{' ', neutral, 11},
	{'!', neutral, 15},
	{'0', neutral, 13},
	{':', neutral, 15},
	{'A', latin, 13},
	{'[', neutral, 15},
	{'a', latin, 11},
	{'{', neutral, 15},
	{0x007F, neutral, control},
	{0x00A0, neutral, 19},
	{0x00C0, latin, 19},
	{0x00D7, neutral, 19},
	{0x00D8, latin, 19},
	{0x00F7, neutral, 19},
	{0x00F8, latin, 19},
	{0x00FF, latin, unusual}, // far more often the number 255
	{0x0100, latin, 22},
	{0x017F, latin, unusual},
	{0x018F, latin, everyday}, // Azerbaijani
	{0x0190, latin, unusual},
	{0x01A0, latin, everyday}, // Vietnamese
	{0x01A2, latin, unusual},
	{0x01AF, latin, everyday}, // Vietnamese
	{0x01B1, latin, unusual},
	{0x0218, latin, everyday}, // Romanian
	{0x021C, latin, unusual},
	{0x0259, latin, everyday}, // Azerbaijani
	{0x025A, latin, unusual},
	{0x02B0, neutral, unusual},
	{0x02BB, neutral, everyday}, // apostrophes
	{0x02BD, neutral, unusual},
	{0x0300, neutral, everyday}, // the accents of decomposed text
	{0x0329, neutral, unusual},
	{0x0370, greek, unusual},
	{0x0386, greek, letter},
	{0x03CF, greek, unusual},
	{0x0400, cyrillic, unusual},
	{0x0401, cyrillic, letter},
	{0x040D, cyrillic, rare}, // a CR one byte out of step
	{0x040E, cyrillic, letter},
	{0x0460, cyrillic, unusual},
	{0x0490, cyrillic, 22},
	{0x04FA, cyrillic, rare},
	{0x0531, armenian, letter},
	{0x0590, hebrew, unusual},
	{0x05B0, hebrew, letter},
	{0x0600, arabic, rare}, // spaces and line endings one byte out of step
	{0x060C, neutral, letter},
	{0x060D, arabic, rare},
	{0x061B, neutral, letter},
	{0x0620, arabic, rare},
	{0x0621, arabic, letter},
	{0x0700, minor, unusual},
	{0x0780, minor, 22}, // Thaana
	{0x07C0, minor, unusual},
	{0x0900, indic, letter},
	{0x0964, neutral, letter}, // full stops that the Indian scripts share
	{0x0966, indic, letter},
	{0x0D0A, indic, everyday}, // far more often an 8-bit CRLF
	{0x0D0B, indic, letter},
	{0x0F00, tibetan, 18}, // and Myanmar
	{0x10A0, georgian, letter},
	{0x1100, eastern, everyday}, // decomposed Hangul
	{0x1200, ethiopic, 18},
	{0x1380, minor, unusual},
	{0x1780, khmer, 18},
	{0x1800, minor, unusual},
	{0x1E00, latin, unusual},
	{0x1EA0, latin, 22}, // Vietnamese
	{0x1F00, greek, 22},
	{0x2000, neutral, rare}, // a space in the other byte order, then odd spaces
	{0x200B, neutral, 22},   // dashes and quotation marks
	{0x2020, neutral, rare},
	{0x2022, neutral, 22},
	{0x2023, neutral, rare},
	{0x2026, neutral, 22},
	{0x2027, neutral, rare},
	{0x20AC, neutral, 22},
	{0x20AD, neutral, rare},
	{0x2116, neutral, 22},
	{0x2117, neutral, rare},
	{0x2122, neutral, 22},
	{0x2123, neutral, rare},
	{0x2190, neutral, everyday}, // arrows
	{0x2195, neutral, rare},
	{0x2500, neutral, 18},       // frames and bars
	{0x25A0, neutral, everyday}, // pictures
	{0x2780, neutral, rare},
	{0x2C00, unsorted, rare + 6},
	{0x3000, neutral, 16},
	{0x3003, neutral, everyday},
	{0x3005, neutral, 19},
	{0x3012, neutral, everyday},
	{0x3020, eastern, rare},
	{0x3041, eastern, 16}, // hiragana
	{0x3094, eastern, everyday},
	{0x30A1, eastern, 19}, // katakana
	{0x30FD, eastern, everyday},
	{0x3100, eastern, rare},
	{0x3131, eastern, 24}, // single Hangul letters
	{0x3164, eastern, rare},
	{0x3200, eastern, rare + 6},
	{0x4E00, eastern, rare}, // Han, but see commonSyllables
	{0xA000, unsorted, rare + 6},
	{0xAC00, eastern, rare},    // Hangul, likewise
	{0xD7A4, neutral, invalid}, // surrogates and private use
	{0xF900, eastern, rare + 6},
	{0xFB00, neutral, rare + 6},
	{0xFE0F, neutral, everyday}, // follows emoji
	{0xFE10, neutral, rare + 6},
	{0xFEFF, neutral, unusual},
	{0xFF00, neutral, rare + 6},
	{0xFF01, neutral, 19}, // wide punctuation
	{0xFF0C, neutral, 16},
	{0xFF0D, neutral, 19},
	{0xFF21, eastern, 24}, // wide and narrow letters
	{0xFFA0, neutral, rare + 6},
	{0xFFFD, neutral, control},
	{0xFFFE, neutral, invalid},
}
