package ignore

import (
	"slices"
	"strings"
)

// Both matchers go back only to the latest wildcard, since it can take whatever
// an earlier one could. So no pattern takes more than polynomial time.

// matchPath reports whether segments match the whole of a path.
func (d dialect) matchPath(segments []segment, path string) bool {
	var retrySegments []segment // what follows the latest **
	var retryPath string
	for path != "" {
		if len(segments) > 0 && segments[0].anyDepth {
			segments = segments[1:]
			retrySegments, retryPath = segments, path
			continue
		}
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case len(segments) > 0 && d.matchName(segments[0].items, name):
			segments, path = segments[1:], rest
		case retrySegments == nil:
			return false
		default:
			_, retryPath, _ = strings.Cut(retryPath, "/")
			segments, path = retrySegments, retryPath
		}
	}
	return len(segments) == 0
}

// matchName reports whether items match the whole of a name.
func (d dialect) matchName(items []item, name string) bool {
	if n := len(items); n > 0 && !strings.HasSuffix(name, items[n-1].literal) {
		return false
	}
	var retryItems []item // what follows the latest star
	var retryName string
	for len(items) > 0 || name != "" {
		if len(items) > 0 && items[0].star {
			if len(items) == 1 {
				return true
			}
			items = items[1:]
			retryItems, retryName = items, name
		}
		if len(items) > 0 {
			if rest, ok := d.matchItem(&items[0], name); ok {
				items, name = items[1:], rest
				continue
			}
		}
		if retryName == "" {
			return false
		}
		_, retryName = d.next(retryName)
		items, name = retryItems, retryName
	}
	return true
}

// matchItem matches an item other than a star at the start of name.
func (d dialect) matchItem(it *item, name string) (rest string, ok bool) {
	if it.literal != "" {
		return strings.CutPrefix(name, it.literal)
	}
	if name == "" {
		return "", false
	}
	char, rest := d.next(name)
	inSet := slices.ContainsFunc(it.ranges, func(r charRange) bool { return r.lo <= char && char <= r.hi })
	return rest, inSet != it.negated
}
