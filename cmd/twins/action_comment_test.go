package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/support/testenv"
)

type account struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

type issueComment struct {
	ID   int     `json:"id"`
	Body string  `json:"body"`
	User account `json:"user"`
}

// A pullRequest stands in for the part of GitHub's API that holds the comments of pull request 7.
type pullRequest struct {
	mu       sync.Mutex
	caller   account
	readOnly bool
	comments []issueComment
}

func (p *pullRequest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var sent issueComment
	switch route := r.Method + " " + r.URL.Path; {
	case r.Header.Get("Authorization") != "Bearer test-token":
		w.WriteHeader(http.StatusUnauthorized)
	case route == "GET /user" && p.caller.Type == "User":
		_ = json.NewEncoder(w).Encode(p.caller)
	case route == "GET /repos/acme/shop/issues/7/comments":
		size, _ := strconv.Atoi(r.FormValue("per_page"))
		page, _ := strconv.Atoi(r.FormValue("page"))
		_ = json.NewEncoder(w).Encode(p.comments[min(len(p.comments), (page-1)*size):min(len(p.comments), page*size)])
	case p.readOnly || json.NewDecoder(r.Body).Decode(&sent) != nil:
		w.WriteHeader(http.StatusForbidden)
	case route == "POST /repos/acme/shop/issues/7/comments":
		p.comments = append(p.comments, issueComment{len(p.comments) + 1, sent.Body, p.caller})
	default:
		if i := slices.IndexFunc(p.comments, func(c issueComment) bool {
			return route == "PATCH /repos/acme/shop/issues/comments/"+strconv.Itoa(c.ID)
		}); i >= 0 {
			p.comments[i].Body = sent.Body
		} else {
			w.WriteHeader(http.StatusNotFound)
		}
	}
}

// after returns the bodies of the comments that follow the first n.
func (p *pullRequest) after(n int) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var bodies []string
	for _, comment := range p.comments[n:] {
		bodies = append(bodies, comment.Body)
	}
	return bodies
}

func TestActionKeepsOneComment(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "curl")
	testenv.Need(t, "jq")
	_, parsed := readAction(t)
	for name, pull := range map[string]*pullRequest{
		"a workflow's token": {caller: account{"github-actions[bot]", "Bot"}},
		"a personal token":   {caller: account{"maintainer", "User"}},
		"a fork's token":     {caller: account{"github-actions[bot]", "Bot"}, readOnly: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const earlier = 130 // more than a page
			for id := range earlier {
				pull.comments = append(pull.comments, issueComment{id + 1, "<!-- twins -->\nA copy.", account{"visitor", "User"}})
			}
			server := httptest.NewServer(pull)
			t.Cleanup(server.Close)
			w := testenv.NewWorld(t, "-- repo/.nvmrc --\n22\n")
			w.Write("bin/step", parsed.step(t, "Comment").Run)
			w.Env = append(w.Env, "RUNNER_TEMP=..", "GITHUB_API_URL="+server.URL, "GITHUB_REPOSITORY=acme/shop", "NUMBER=7", "TOKEN=test-token")
			push := func(version string) (body, log string) {
				w.Write("repo/AGENTS.md", "Use Node.js "+version+".\n")
				body = w.Sh("mkdir -p ../twins; twins check --format markdown | tee ../twins/comment")
				return body, w.Sh("bash -eo pipefail ../bin/step")
			}

			push("22")
			assert.Empty(t, pull.after(earlier), "nothing to say")
			for _, version := range []string{"18", "20", "22"} {
				body, log := push(version)
				if pull.readOnly {
					assert.Contains(t, log, "::warning")
					break
				}
				assert.Equal(t, []string{body}, pull.after(earlier))
			}
			assert.Equal(t, "<!-- twins -->\nA copy.", pull.after(0)[0])
		})
	}
}
