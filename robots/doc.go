// Package robots answers whether a crawler may fetch a path, and why.
//
// [Parse] splits a file into lines and never fails. A [Reading] holds the
// choices on which crawlers disagree, and turns those lines into the groups
// of a [View]. [File.For] picks the groups that one crawler follows. The
// resulting [Policy] gives a bare [Verdict] quickly, or an [Explanation] with
// all of its reasoning. [File.Replace] gives an edited file.
//
// The package does no I/O. Nothing changes once it is parsed, so every value
// is safe for concurrent use. Treat what it returns as read-only.
package robots
