package audit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/audit/items"
	"twins/internal/chat"
	"twins/internal/facts"
	"twins/internal/source"
)

// shortestRepeat keeps headings and fences, which recur for good reasons, from counting as repeats.
const shortestRepeat = 24

// A Context is the text that one agent takes in.
type Context struct {
	Agent    string `json:"agent"`
	AtStart  Size   `json:"at_start"`
	OnDemand Size   `json:"on_demand"`
	// User is the part of AtStart that one person has added; the rest is the repository's.
	User Size `json:"user"`
	// Repeated is the part of AtStart that it has said before, and Spare the part that a live gate enforces anyway.
	Repeated Size `json:"repeated"`
	Spare    Size `json:"spare"`
	// Partial is set where a start hook prints more than can be worked out.
	Partial bool `json:"partial"`
	// Loads are what comes at every start, the largest first.
	Loads []Load `json:"loads"`
	Caps  []Cap  `json:"caps"`
}

// A Size measures text. Its tokens are estimated from the bytes.
type Size struct {
	Characters int `json:"characters"`
	Tokens     int `json:"estimated_tokens"`

	bytes int
}

func (s *Size) add(text string) {
	s.Characters += utf8.RuneCountInString(text)
	s.bytes += len(text)
	s.Tokens = chat.EstimateTokens(s.bytes)
}

// A Load is one file or hook, or all the descriptions of one owner's skills and rules.
type Load struct {
	Name  string         `json:"name"`
	Kind  facts.LoadKind `json:"kind"`
	Owner string         `json:"owner"`
	Size  Size           `json:"size"`
}

// A Cap is a limit past which text is dropped, with the fullest piece that it holds for.
type Cap struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Unit  string `json:"unit"`
	Limit int    `json:"limit"`
	Used  int    `json:"used"`
	// Room is nil where more than Used may be taken.
	Room *int `json:"room"`
}

// leastRoom is the room that can be counted on.
func (c Cap) leastRoom() int {
	if c.Room == nil {
		return 0
	}
	return *c.Room
}

func contextsOf(files *source.Files, all []*facts.Context, spare []intent.Place) []Context {
	slices.SortFunc(spare, func(a, b intent.Place) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Start, b.Start)) })
	contexts := []Context{}
	for _, agent := range all {
		context := Context{Agent: agentTitle(agent.Agent), Loads: []Load{}, Caps: []Cap{}}
		said := map[string]bool{}
		for _, load := range agent.Loads {
			context.addCaps(load)
			if load.Loading != facts.LoadedAlways {
				context.OnDemand.add(load.Text)
				continue
			}
			context.addLoad(load, items.OwnerOf(files, load.Place.Path))
			context.addRepeats(load.Text, said)
			if load.Kind != facts.Listing && load.Kind != facts.HookOutput {
				context.addSpare(files, load.Place.Path, spare)
			}
		}
		slices.SortStableFunc(context.Loads, func(a, b Load) int { return b.Size.Characters - a.Size.Characters })
		contexts = append(contexts, context)
	}
	slices.SortStableFunc(contexts, func(a, b Context) int { return b.AtStart.Characters - a.AtStart.Characters })
	return contexts
}

func (c *Context) addLoad(load facts.Load, owner intent.Owner) {
	name := load.Place.Path
	if owner == intent.User {
		c.User.add(load.Text)
	}
	c.AtStart.add(load.Text)
	c.Partial = c.Partial || load.Partial
	switch load.Kind {
	case facts.Listing:
		name = "descriptions of skills and rules"
	case facts.HookOutput:
		name = "start hook at " + load.Place.String()
	}
	at := slices.IndexFunc(c.Loads, func(known Load) bool { return known.Name == name && known.Owner == owner.String() })
	if at < 0 {
		at, c.Loads = len(c.Loads), append(c.Loads, Load{Name: name, Kind: load.Kind, Owner: owner.String()})
	}
	c.Loads[at].Size.add(load.Text)
}

func (c *Context) addRepeats(text string, said map[string]bool) {
	for line := range strings.Lines(text) {
		gist := strings.ToLower(strings.Join(strings.Fields(strings.Trim(line, "-*+>#|:=. \t\n")), " "))
		if len(gist) >= shortestRepeat && said[gist] {
			c.Repeated.add(line)
		}
		said[gist] = true
	}
}

// addSpare counts each byte once, also where one sentence states several rules. The places are sorted.
func (c *Context) addSpare(files *source.Files, path string, spare []intent.Place) {
	text := files.Text(path)
	done := 0
	for _, place := range spare {
		if place.Path == path && done < place.End && place.End <= len(text) {
			c.Spare.add(text[max(done, place.Start):place.End])
			done = place.End
		}
	}
}

func (c *Context) addCaps(load facts.Load) {
	for _, budget := range load.Budgets {
		limit := Cap{Name: budget.Name, Path: load.Place.Path, Unit: budget.Unit, Limit: budget.Limit, Used: budget.Used}
		if !load.Partial {
			limit.Room = new(budget.Room())
		}
		if at := slices.IndexFunc(c.Caps, func(known Cap) bool { return known.Name == limit.Name }); at < 0 {
			c.Caps = append(c.Caps, limit)
		} else if limit.leastRoom() < c.Caps[at].leastRoom() {
			c.Caps[at] = limit
		}
	}
}
