// Package literal finds fixed needles in 8-bit or 16-bit text as it is stored.
// Package kernel is its public face and describes the anchor filter, which serves
// one needle. Several go to package needleset.
//
// A [Finder] is immutable. What a search learns goes into a [State] and, if the
// caller promises to stay with one text, into a [Scanner], which is the faster
// where matches are many.
package literal
