package kernel

const vectorName = ""

func vectorised() bool { return false }

func nextVector(*probes, *byte, int, int) int { panic("kernel: no vector unit") }
