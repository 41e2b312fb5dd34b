package check

import (
	"io/fs"
	"math"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check/unclaimed"
	"twins/internal/code"
	"twins/internal/config/policy"
	"twins/internal/topics"
	"twins/llm"
)

// longestFunction is a size in bytes at which two functions still fit a context of 8,192 tokens.
const longestFunction = 8000

// Candidates returns the pairs that are worth a model's time, the likeliest first. What is ignored is not among them.
// Under --staged and --since, each pair has a passage that is new.
func (o *Outcome) Candidates() ([]llm.Pair, error) {
	defer o.Files.Close() // reading on starts git again
	isOld, err := o.oldTest()
	if err != nil {
		return nil, err
	}
	var pairs []llm.Pair
	if o.Code {
		for _, similar := range o.similar(math.MaxInt) {
			if max(len(similar.A.Source), len(similar.B.Source)) <= longestFunction {
				pairs = append(pairs, llm.Pair{A: passageOf(similar.A), B: passageOf(similar.B)})
			}
		}
	} else {
		pairs = llm.Candidates(unclaimed.Passages(o.Files, o.Facts), math.MaxInt)
	}
	ignores := policy.IgnoresOf(o.Files)
	return slices.DeleteFunc(pairs, func(pair llm.Pair) bool {
		places := []intent.Citation{{Record: intent.Record{Place: pair.A.Place}}, {Record: intent.Record{Place: pair.B.Place}}}
		return isOld(pair.A) && isOld(pair.B) || len(ignores.Filter([]intent.Finding{{Topic: topics.Model.Name, Places: places}})) == 0
	}), nil
}

func passageOf(function code.Excerpt) llm.Passage {
	return llm.Passage{Place: function.Place, Layer: intent.Code, Text: function.Source}
}

// oldTest returns a test for passages that their file had in one of the earlier states.
func (o *Outcome) oldTest() (func(llm.Passage) bool, error) {
	var states []*corpus.Snapshot
	for _, parent := range o.parents {
		state, err := o.Files.Commit(parent)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	texts := map[string]string{}
	return func(p llm.Passage) bool {
		if _, read := texts[p.Place.Path]; !read {
			texts[p.Place.Path] = ""
			for _, state := range states {
				text, _ := state.Read(p.Place.Path) // a file that cannot be read is new
				texts[p.Place.Path] += text
			}
		}
		return strings.Contains(texts[p.Place.Path], p.Text)
	}, nil
}

// Text returns a file as the run saw it, for verifying quotations.
func (o *Outcome) Text(path string) (string, error) {
	file, ok := o.Files.Open(path)
	if !ok {
		return "", fs.ErrNotExist
	}
	return file.Text, nil
}

// Admit adds a model's findings with the project's severities, unless the baseline has them. It removes no other finding.
func (v *Verdict) Admit(judged []intent.Finding) {
	for _, finding := range policy.Rate(v.Files.Config, judged) {
		if slices.ContainsFunc(finding.Keys, v.recorded.Covers) {
			v.Known++
		} else {
			v.Findings = append(v.Findings, finding)
		}
	}
	slices.SortStableFunc(v.Findings, func(a, b intent.Finding) int { return int(b.Severity - a.Severity) })
}

// examines reports whether this kind of run looks for the difference.
func (o *Outcome) examines(key intent.Key) bool {
	if rest, judged := strings.CutPrefix(string(key), string(topics.Model.Name)+" "); judged {
		return o.Reviewed && strings.HasPrefix(rest, string(intent.Clone)) == o.Code
	}
	return topics.AboutCode(key) == o.Code
}
