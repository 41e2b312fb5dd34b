package mcp

import (
	"cmp"
	"fmt"
	"strings"

	"twins/internal/chat/rubric"
	"twins/internal/check"
	"twins/internal/check/candidates"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/llm"
)

// pageTokens keeps a page under the size past which agents cut a tool's result.
const pageTokens = 18_000

type stackQuery struct {
	Page int `json:"page,omitempty" jsonschema:"the number of the page, from 1"`
}

type verifyQuery struct {
	Claims []rubric.Claim `json:"claims" jsonschema:"for each side: the path as rule_stack shows it, the line, and a few words of that line, letter for letter"`
}

func readStack() (llm.Stack, error) {
	verdict, err := check.Check(check.Request{})
	if err != nil {
		return llm.Stack{}, err
	}
	return candidates.Stack(verdict.Outcome)
}

func stackTool(q stackQuery) (string, error) {
	stack, err := readStack()
	if err != nil {
		return "", err
	}
	pages, number := stack.Pages(pageTokens), cmp.Or(q.Page, 1)
	switch {
	case len(pages) == 0:
		return "The repository has no rule files.\n", nil
	case number < 1 || number > len(pages):
		return "", fmt.Errorf("there is no page %d; the stack has %s", number, phrase.Count(len(pages), "pages"))
	}
	head := fmt.Sprintf("Page %d of %d. The first pages matter most.\n\n", number, len(pages))
	if number == 1 {
		head += rubric.Hunt + " Pass your claims to the tool verify.\n\n"
	}
	_, files := pages[number-1].Prompt()
	return head + files + "\n", nil
}

func verifyTool(q verifyQuery) (string, error) {
	stack, err := readStack()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, claim := range q.Claims {
		a, errA := stack.Locate(llm.Quotation{Path: claim.FileA, Line: claim.LineA, Words: claim.QuoteA})
		b, errB := stack.Locate(llm.Quotation{Path: claim.FileB, Line: claim.LineB, Words: claim.QuoteB})
		verdict := fmt.Sprintf("quoted truly, at %s and %s. Whether they disagree is for you to judge.", a, b)
		switch err := cmp.Or(errA, errB); {
		case err != nil:
			verdict = "misquoted: " + err.Error()
		case a == b:
			verdict = fmt.Sprintf("misquoted: both sides are %s", a)
		case stack.Knows(a, b):
			verdict = fmt.Sprintf("known: a finding of twins already cites %s and %s", a, b)
		}
		fmt.Fprintf(&text, "%d. %s\n", i+1, report.Safe(verdict))
	}
	return cmp.Or(text.String(), "No claims were given.\n"), nil
}
