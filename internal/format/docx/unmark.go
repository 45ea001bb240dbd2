package docx

import (
	"cmp"
	"slices"
	"strings"
)

// What tells our marks from the author's. A highlight has no owner, so each of
// ours lies in a hidden bookmark, which Word keeps when it saves the file.
const (
	author         = "reqsift"
	bookmarkPrefix = "_reqsift_"
	colour         = "cyan" // not yellow, which authors use most
)

func isOurComment(n *node) bool { return n.attr("author") == author }

// unmark removes the marks of an earlier run from the parts.
func (f *file) unmark(parts map[string]*part) error {
	ours := map[string]bool{}
	for n := range parts["comments"].root.all("comment") {
		ours[n.attr("id")] = isOurComment(n)
	}
	for _, kind := range []string{"document", "footnotes", "endnotes", "comments"} {
		p := parts[kind]
		marks := ourMarks(p.root, ours)
		if len(marks) == 0 {
			continue
		}
		slices.SortFunc(marks, func(a, b *node) int { return cmp.Compare(a.start, b.start) })
		data, from := make([]byte, 0, len(p.data)), int32(0)
		for _, n := range marks {
			data, from = append(data, p.data[from:n.start]...), n.end
		}
		f.changed[p.name] = append(data, p.data[from:]...)
		var err error
		if parts[kind], err = f.parse(p.name); err != nil {
			return err
		}
	}
	return nil
}

// ourMarks finds the elements that we added, given the ids of our comments.
func ourMarks(root *node, comments map[string]bool) (marks []*node) {
	bookmarks := map[string]bool{} // ours that are open
	root.walk(func(n *node) bool {
		ours := false
		switch id := n.attr("id"); n.name {
		case "comment", "commentRangeStart", "commentRangeEnd", "commentReference":
			ours = comments[id]
		case "r":
			reference := n.find("commentReference")
			ours = reference != nil && comments[reference.attr("id")] &&
				!slices.ContainsFunc(n.kids, func(kid *node) bool { return kid != reference && kid.name != "rPr" })
		case "bookmarkStart":
			if ours = strings.HasPrefix(n.attr("name"), bookmarkPrefix); ours {
				bookmarks[id] = true
			}
		case "bookmarkEnd":
			ours = bookmarks[id]
			delete(bookmarks, id)
		case "highlight":
			ours = len(bookmarks) > 0 && n.attr("val") == colour
		}
		if ours {
			marks = append(marks, n)
		}
		return !ours
	})
	return marks
}
