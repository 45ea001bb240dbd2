// Package html reads HTML pages and fragments.
package html
