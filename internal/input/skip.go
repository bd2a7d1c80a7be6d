package input

// Skip passes over n bytes without reading them.
func (r *fileReader) Skip(n int64) { r.offset += n }
