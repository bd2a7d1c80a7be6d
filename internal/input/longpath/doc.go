// Package longpath opens paths that are longer than the system takes at once.
package longpath
