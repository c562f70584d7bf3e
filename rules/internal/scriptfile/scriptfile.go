// Package scriptfile holds the rules about the file as a whole: how it was saved, whether its
// shell can read it, and its jobslint comments.
package scriptfile

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, causes before their consequences.
var Rules = []*rule.Rule{
	&byteOrderMark, &dosLineEndings, &nullByte, &typographicCharacter, &missingShebang,
	&shellSyntax, &unreadBody, &invalidComment, &unusedIgnore,
}
