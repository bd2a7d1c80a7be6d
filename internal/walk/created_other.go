//go:build unix && !linux && !darwin && !freebsd

package walk

import "time"

func creationTimeOf(string) (time.Time, error) { return time.Time{}, errNoTime }
