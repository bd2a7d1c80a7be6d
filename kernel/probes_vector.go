//go:build (amd64 || arm64) && !purego

package kernel

// nextVector is [probes.next] for an until of at least vectorWindow.
//
//go:noescape
func nextVector(p *probes, text *byte, from, until, quota int) (pos, rejected int)
