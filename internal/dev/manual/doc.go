// Package manual has only tests: they run the examples in the README and the docs.
package manual
