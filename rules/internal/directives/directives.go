// Package directives holds the rules about which lines the scheduler reads, and how it splits
// them into options.
package directives

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, causes before their consequences.
var Rules = []*rule.Rule{
	&misspeltPrefix, &obsoletePrefix, &directiveAfterCommand, &foreignDirective,
	&unclosedQuote, &singleDashOption, &swallowedOption, &strayText, &droppedText,
	&unknownOption, &ambiguousOption, &missingValue, &unwantedValue,
}
