package disguise

import (
	"slices"
	"strings"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// maxVariants bounds the ways to write one stretch of a needle.
const maxVariants = 256

// tooMany reports whether the cases of stored letters give inBase64 too many variants.
func tooMany(stored letters, phase int) bool {
	variants, length := 1, phase
	for _, letter := range stored {
		if variants *= len(letter); variants > maxVariants {
			return true
		}
		if length += len(letter[0]); length%3 == 0 {
			variants = 1
		}
	}
	return false
}

// inBase64 returns the parts of stored letters in base64, where the first of
// them comes phase bytes into a group of three.
func inBase64(stored letters, phase int) (parts []part) {
	// Stretches that end with a group are independent, so their variants add up
	// rather than multiply.
	variants, length := []string{""}, phase
	for i, letter := range stored {
		var longer []string
		for _, start := range variants {
			for _, variant := range letter {
				longer = append(longer, start+variant)
			}
		}
		variants, length = longer, length+len(letter[0])
		if length%3 == 0 || i == len(stored)-1 {
			ways := make([][]string, len(variants))
			for j, variant := range variants {
				ways[j] = encode(variant, phase)
			}
			slices.SortFunc(ways, slices.Compare)
			if ways = slices.CompactFunc(ways, slices.Equal); len(ways) > 1 {
				parts = append(parts, newPart(ways, 1, lineBreak))
			} else {
				for _, digit := range ways[0] {
					parts = append(parts, part{digit, digit, 1})
				}
			}
			variants, phase = []string{""}, 0
		}
	}
	return parts
}

// encode returns the patterns for the digits that hold some bit of data, which
// starts phase bytes into a group. Those at its ends also hold unknown bits.
func encode(data string, phase int) (digits []string) {
	first, end := 8*phase, 8*(phase+len(data))
	for digit := first / 6; 6*digit < end; digit++ {
		var value, known int
		for bit := 6 * digit; bit < 6*digit+6; bit++ {
			value, known = value<<1, known<<1
			if at := bit - first; at >= 0 && bit < end {
				value, known = value|int(data[at/8]>>(7-at%8)&1), known|1
			}
		}
		digits = append(digits, digitsWith(value, known))
	}
	return digits
}

// digitsWith returns the pattern for the digits whose known bits are those of value.
func digitsWith(value, known int) string {
	if known == 1<<6-1 && value < strings.IndexByte(alphabet, '+') {
		return alphabet[value : value+1]
	}
	digits := ""
	for i := range len(alphabet) {
		if i&known == value {
			digits += alphabet[i : i+1]
		}
	}
	// URLs have their own last two.
	digits = strings.Replace(strings.Replace(digits, "+", `+\-`, 1), "/", "/_", 1)
	if len(digits) == 1 {
		return digits
	}
	return "[" + digits + "]"
}
