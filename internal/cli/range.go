package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search"
)

// parseRange reads the argument of --range.
func parseRange(text string) (*search.Shard, error) {
	refuse := func(want string) (*search.Shard, error) {
		return nil, fmt.Errorf("invalid argument '%s' for '--range': want %s", text, want)
	}
	if k, n, isPart := strings.Cut(text, "/"); isPart {
		part, badPart := strconv.ParseUint(k, 10, 63)
		parts, badParts := strconv.ParseUint(n, 10, 63)
		if badPart != nil || badParts != nil || part < 1 || part > parts {
			return refuse("K/N with K from 1 to N")
		}
		return &search.Shard{Part: part, Parts: parts}, nil
	}
	start, end, found := strings.Cut(text, ":")
	within := records.Everything
	if !found || !parseOffset(start, &within.Start) || !parseOffset(end, &within.End) {
		return refuse("START:END in bytes, such as 0:4096 or 1G:, or a part such as 2/8")
	}
	if within.Start > within.End {
		return refuse("an END that is not before its START")
	}
	return &search.Shard{Bytes: within}, nil
}

// parseOffset reads a size, which may be 0. It leaves to alone if there is none.
func parseOffset(text string, to *int64) bool {
	switch {
	case text == "":
		return true
	case text[0] == '0' && strings.Trim(text, "0KMGT") == "":
		*to = 0
		return true
	}
	return parsePositive("", text, true, to) == nil
}
