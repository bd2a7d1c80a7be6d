package charset

// A zone is a block of two-byte codes that stand, in order, for characters of the
// Private Use Area. Users define them, mostly for names; x/text takes them for errors.
type zone struct {
	first, last uint16 // the corners: each lead byte has the same trail bytes
	char        rune   // of the first code
}

var shiftJISZones = []zone{{0xF040, 0xF9FC, 0xE000}}

// gb18030Zones holds the three user-defined areas, and then the gaps in the other rows.
var gb18030Zones = []zone{
	{0xAAA1, 0xAFFE, 0xE000}, {0xF8A1, 0xFEFE, 0xE234}, {0xA140, 0xA7A0, 0xE4C6},
	{0xA2AB, 0xA2B0, 0xE766}, {0xA2E4, 0xA2E4, 0xE76D}, {0xA2EF, 0xA2F0, 0xE76E}, {0xA2FD, 0xA2FE, 0xE770},
	{0xA4F4, 0xA4FE, 0xE772}, {0xA5F7, 0xA5FE, 0xE77D}, {0xA6B9, 0xA6C0, 0xE785}, {0xA6D9, 0xA6DF, 0xE78D},
	{0xA6EC, 0xA6ED, 0xE794}, {0xA6F3, 0xA6F3, 0xE796}, {0xA6F6, 0xA6FE, 0xE797}, {0xA7C2, 0xA7D0, 0xE7A0},
	{0xA7F2, 0xA7FE, 0xE7AF}, {0xA896, 0xA8A0, 0xE7BC}, {0xA8BC, 0xA8BC, 0xE7C7}, {0xA8C1, 0xA8C4, 0xE7C9},
	{0xA8EA, 0xA8FE, 0xE7CD}, {0xA958, 0xA958, 0xE7E2}, {0xA95B, 0xA95B, 0xE7E3}, {0xA95D, 0xA95F, 0xE7E4},
	{0xA997, 0xA9A3, 0xE7F4}, {0xA9F0, 0xA9FE, 0xE801}, {0xD7FA, 0xD7FE, 0xE810}, {0xFE51, 0xFE53, 0xE816},
	{0xFE59, 0xFE59, 0xE81E}, {0xFE61, 0xFE61, 0xE826}, {0xFE66, 0xFE67, 0xE82B}, {0xFE6C, 0xFE6D, 0xE831},
	{0xFE76, 0xFE76, 0xE83B}, {0xFE7E, 0xFE7E, 0xE843}, {0xFE90, 0xFE91, 0xE854}, {0xFEA0, 0xFEA0, 0xE864},
}

const (
	// noTrail is skipped in every row.
	noTrail = 0x7F
	// privateLead starts the UTF-8 of every character in a zone.
	privateLead = 0xEE
)

// column returns the place of a trail byte in a row.
func (z zone) column(trail byte) int {
	if byte(z.first) < noTrail && trail > noTrail {
		trail--
	}
	return int(trail - byte(z.first))
}

func (z zone) width() int { return z.column(byte(z.last)) + 1 }

// privateChar returns the character for a code in one of the page's zones.
func (c *codePage) privateChar(lead, trail byte) (rune, bool) {
	for _, z := range c.zones {
		if byte(z.first>>8) <= lead && lead <= byte(z.last>>8) && byte(z.first) <= trail && trail <= byte(z.last) && trail != noTrail {
			return z.char + rune(int(lead-byte(z.first>>8))*z.width()+z.column(trail)), true
		}
	}
	return 0, false
}

// privateCode is the inverse of privateChar.
func (c *codePage) privateCode(r rune) (lead, trail byte, ok bool) {
	for _, z := range c.zones {
		place := int(r - z.char)
		if row := place / z.width(); place >= 0 && row <= int(z.last>>8-z.first>>8) {
			trail = byte(z.first) + byte(place%z.width())
			if byte(z.first) < noTrail && trail >= noTrail {
				trail++
			}
			return byte(z.first>>8) + byte(row), trail, true
		}
	}
	return 0, 0, false
}
