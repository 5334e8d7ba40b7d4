// Package widget has the parts of the explorer that know nothing about
// robots.txt, built on Bubbles and Lip Gloss.
package widget
