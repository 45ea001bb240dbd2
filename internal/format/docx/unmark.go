package docx

const author = "reqsift"

func isOurComment(n *node) bool { return n.attr("author") == author }
