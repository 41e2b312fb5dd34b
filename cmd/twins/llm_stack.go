package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/progress"
	"twins/internal/support/xslices"
	"twins/llm"
)

// A stackInquiry has the generator read the parts of a rule stack.
type stackInquiry struct {
	parts, beyondLimit []llm.Part
	budget, context    int
}

func (s stackInquiry) put(ctx context.Context, panel llm.Panel, w io.Writer) (llm.Review, error) {
	meter := progress.New(w, "read", "parts")
	defer meter.Clear()
	panel.Progress = meter.Update
	review, err := panel.Read(ctx, s.parts)
	_, isCut := errors.AsType[*chat.CutError](err)
	if failure, failed := errors.AsType[*chat.ServerError](err); isCut || failed && failure.Rejected {
		err = fmt.Errorf("%w (the requests were sized for a context of %d tokens; --llm-context sets another)", err, s.context)
	}
	return review, err
}

func (s stackInquiry) account(w io.Writer, review llm.Review, failed bool) {
	counts, judged := tallyOf(review)
	fmt.Fprintf(w, "twins: the model read %d of %s and made %s: %s, %d not new\n", len(s.parts)-len(review.Unread),
		phrase.Count(len(s.parts)+len(s.beyondLimit), "parts"), phrase.Count(len(review.Outcomes), "claims"), judged, counts[llm.Dismissed])
	sayUnjudged(w, s.budget, counts[llm.OverBudget], "claims")
	if unread := s.unread(review); len(unread) > 0 {
		cause := fmt.Sprintf("under --llm-budget %d", s.budget)
		if failed {
			cause = "after a failure"
		} else if len(s.beyondLimit) > 0 {
			cause += fmt.Sprintf(" and --llm-candidates %d", len(s.parts))
		}
		fmt.Fprintf(w, "twins: unread, in whole or in part, %s: %s\n", cause, report.Safe(strings.Join(unread, ", ")))
	}
}

// unread returns the files with lines that were in no part on which the model answered.
func (s stackInquiry) unread(review llm.Review) []string {
	left := map[intent.Place]int{}
	for _, place := range placesOf(s.parts) {
		left[place]++
	}
	for _, place := range placesOf(review.Unread) {
		left[place]--
	}
	places := slices.DeleteFunc(placesOf(slices.Concat(review.Unread, s.beyondLimit)), func(place intent.Place) bool { return left[place] > 0 })
	return xslices.Set(xslices.Map(places, func(place intent.Place) string { return place.Path }))
}

func placesOf(parts []llm.Part) []intent.Place {
	return slices.Concat(xslices.Map(parts, llm.Part.Places)...)
}

func (s stackInquiry) preview(w io.Writer, panel llm.Panel) error {
	var page strings.Builder
	tokens := 0
	for i, part := range s.parts {
		instructions, data := part.Prompt()
		if i == 0 {
			page.WriteString(instructionsOf(panel, instructions, rubric.ForClaim("", "")))
		}
		size := chat.EstimateTokens(len(instructions) + len(data))
		tokens += size
		fmt.Fprintf(&page, "Part %d, of about %d tokens:\n\n", i+1, size)
		for line := range strings.SplitSeq(data, "\n") {
			page.WriteString(strings.Join(xslices.Map(strings.Split(line, "\t"), report.Plain), "\t") + "\n")
		}
		page.WriteString("\n")
	}
	fmt.Fprintf(&page, "Nothing was sent. %s would take about %d tokens to the generator, besides the answers. ", phrase.Count(len(s.parts), "parts"), tokens)
	page.WriteString("For each claim, the critic would get some of the same lines.\n")
	if s.budget > 0 && tokens > s.budget {
		fmt.Fprintf(&page, "The budget of %d tokens would leave the last parts unread.\n", s.budget)
	}
	_, err := io.WriteString(w, page.String())
	return err
}
