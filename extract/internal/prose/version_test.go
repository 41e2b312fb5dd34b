package prose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// claimed runs a reader on one text, in a repository that has a folder "web".
func claimed(files *source.Files, read topicReader, role facts.Role, text string) []*facts.Claim {
	var found facts.Set
	read(&document{
		Document: &facts.Document{Path: "GUIDE.md", Role: role, Markup: markup.New(text, markup.Markdown)},
		file:     &source.File{Path: "GUIDE.md", Text: text, Files: files},
	}, &found)
	return facts.All[*facts.Claim](&found)
}

const claimWorld = "-- repo/web/package.json --\n{}\n"

func TestVersionsInProse(t *testing.T) {
	t.Parallel()
	files := sourcetest.Files(t, claimWorld)
	const needs = "## Prerequisites\n\n"
	for text, want := range map[string]string{
		"You need Node.js 20 or newer.":                                     "node >=20",
		"Requires at least Go 1.22.":                                        "go >=1.22",
		"Requires Node >= 18 and pnpm 9.":                                   "node >=18; pnpm 9",
		"Uses Node 22 + pnpm 10.4.":                                         "node 22; pnpm 10.4",
		"# Tide\n\nTide is small. It requires Python 3.10+ to run locally.": "python >=3.10",
		"Du brauchst mindestens Node.js 20.":                                "node >=20",
		"## Voraussetzungen\n\n- Python 3.11 oder neuer":                    "python >=3.11",
		"## Voraussetzungen\n\n- Node.js ab Version 22":                     "node >=22",
		"## 環境\n\n- Node.js 20 以上":                                          "node >=20",
		needs + "- Node 22 with pnpm 10":                                    "node 22; pnpm 10",
		needs + "- Node 18 is past its end of life.":                        "",
		needs + "- Debian ships Python 3.9":                                 "",
		needs + "- Sandbox: Node 20":                                        "",
		needs + "- Prettier: 2-space indent":                                "",
		needs + "### Recommended\n\n- Node.js 24+":                          "",
		"- Use Go 1.21+ `slices` helpers.":                                  "",
		"- Use modern syntax, Python 3.10+":                                 "",
		needs + "- **Go 1.22+**: [download](https://go.test/dl)":            "go >=1.22",
		needs + "- [Node.js](https://nodejs.test/en/download/) (v18+)":      "node >=18",
		needs + "- Node.js 20 LTS or later":                                 "node >=20",
		needs + "- Node (`^20.19.0`, `^22.13.0`, or `>=24`)":                "node ^20.19.0 || ^22.13.0 || >=24",
		needs + "- Python 3.9 - 3.13":                                       "python 3.9 - 3.13",
		needs + "- Python >=3.10,<3.13":                                     "python >=3.10 <3.13",
		needs + "- Python 3.11 (or 3.12)":                                   "python 3.11 || 3.12",
		needs + "- Node 22 (recommended)":                                   "node 22 (one of many)",
		needs + "- Node 22+ for the docs":                                   "node >=22 (qualified)",
		needs + "| Tool | Minimum |\n|---|---|\n| pnpm | `9.0.0` |":         "pnpm >=9.0.0",
		"- **Backend:** Flask (Python 3.11)":                                "python 3.11",
		"The version is in [`.nvmrc`](./.nvmrc) (`24.1.0`).":                "node 24.1.0",
		"```sh\ncorepack prepare pnpm@9.1.0 --activate\n```":                "pnpm 9.1.0",
		"![](https://img.shields.io/badge/node-%3E%3D18-green)":             "node >=18",
		"![](https://img.shields.io/badge/python-3.12%20%7C%203.13-blue)":   "python 3.12 || 3.13",
		"# Manual\n\nDeveloping Tide requires Node.js (v22.13 or higher).":  "node >=22.13",
		"Ensure that the library supports Python 3.8.":                      "python 3.8 (one of many)",
		needs + "- Node 22+ (see `.nvmrc` for the pin)":                     "node >=22",
		"```sh\n# Prerequisites: Node.js 22, pnpm 9\n```":                   "node 22; pnpm 9",

		"Note that it uses a lexer incompatible with Python 3.8.":                                   "",
		"- Use Go 1.21+ features":                                                                   "",
		"Use `any` for empty interfaces (Go 1.18+).":                                                "",
		"# Tide\n\nVitest requires Node 20.":                                                        "",
		"We no longer need Node 16.":                                                                "",
		"If you use Node 16, pass the flag.":                                                        "",
		"It is built on streams, compatible with Node 18+.":                                         "",
		"Tools: `go mod tidy -go=1.20`":                                                             "",
		"Requires [Node][20] and Python 3.":                                                         "",
		"The base image uses `node:22-alpine`.":                                                     "node 22 (one of many)",
		"```\nfeat!: require Node 18\n```":                                                          "",
		"## Troubleshooting\n\nYou need Node 18.":                                                   "",
		"<!-- Requires Node 18 -->":                                                                 "",
		needs + "- v1: Node 14+\n- v2: Node 18+":                                                    "",
		"The minimum supported Node.js version is **20** (`engines.node >= 20` in `package.json`).": "node >=20",
		"You need **Go 1.24** or later.":                                                            "go >=1.24",
		"Go **1.24** or later is required.":                                                         "go >=1.24",
		"This project targets Go 1.24.":                                                             "go 1.24",
		"The module targets **Node.js 22**.":                                                        "node 22",
		"- Go 1.24+":                                                                                "go >=1.24",
		"Go 1.24+":                                                                                  "go >=1.24",
		needs + "| Tool | Purpose |\n|---|---|\n| **Go 1.25+** | Language runtime |":                "go >=1.25",
		"| Tool | Version |\n|---|---|\n| Go | 1.24+ |":                                             "go >=1.24",
		"| Tool | Version |\n|---|---|\n| Node.js | 22 |":                                           "node 22",
		"The image is built from `golang:1.24-alpine`.":                                             "go 1.24 (one of many)",
		"Written in Rust, MSRV 1.78.":                                                               "rust >=1.78",
		"The minimum supported Rust version (MSRV) is 1.78.":                                        "rust >=1.78",
		"The minimum supported Rust version is 1.78.":                                               "rust >=1.78",
		"Serde's MSRV is 1.61.":                                                                     "",
		needs + "- JDK 17 or later":                                                                 "java 17 (one of many)",
		needs + "- .NET SDK 8.0+":                                                                   "dotnet 8.0 (one of many)",
		needs + "- [.NET 9 SDK](https://example.com)":                                               "dotnet 9 (one of many)",
		needs + "- .NET 8":                                                                          "dotnet 8 (one of many)",
		needs + "- PHP 8.2+\n- Ruby 3.3":                                                            "php >=8.2; ruby 3.3",
		"Use this for compatibility with Ruby 2.5 and 2.6.":                                         "",
		needs + "- `@types/node` 20":                                                                "",
		needs + "- Python 3.8+ (optional)":                                                          "",
		"The cluster has node 12 and node 14 in one cabinet.":                                       "",
	} {
		var got []string
		for _, claim := range claimed(files, readVersions, facts.Guide, text) {
			line := fmt.Sprint(strings.TrimPrefix(string(claim.Topic), "runtime."), " ", claim.Value)
			if claim.Facet != "" {
				line = fmt.Sprint(claim.Facet, " ", claim.Value)
			}
			if claim.Value.(normalize.Versions).Role == normalize.Tested {
				line += " (one of many)"
			}
			if claim.Qualified {
				line += " (qualified)"
			}
			got = append(got, line)
		}
		assert.Equal(t, want, strings.Join(got, "; "), text)
	}
}

func TestVersionTokensCoverTheNumber(t *testing.T) {
	t.Parallel()
	files := sourcetest.Files(t, claimWorld)
	for _, text := range []string{"Requires **Node v18.2** or later.", "![](https://img.shields.io/badge/node-%3E%3D18.2-green)"} {
		claims := claimed(files, readVersions, facts.Readme, text)
		require.Len(t, claims, 1)
		require.Len(t, claims[0].Tokens, 1)
		assert.Equal(t, "18.2", text[claims[0].Tokens[0].Start:claims[0].Tokens[0].End])
	}
}

func FuzzVersionsAndManagers(f *testing.F) {
	files := sourcetest.Files(f, claimWorld)
	f.Add("## Setup\n\n- Node (^20, or >=22) `.nvmrc` 3\n\n```\ncd web && npm run a # or yarn\n```\n")
	f.Add("shields.io/badge/go-1.2%2B-a Use pnpm, not npm")
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []topicReader{readVersions, readManager} {
			for _, claim := range claimed(files, read, facts.Guide, text) {
				for _, token := range claim.Tokens {
					assert.True(t, claim.Place.Start <= token.Start && token.End <= claim.Place.End && claim.Place.End <= len(text))
				}
			}
		}
	})
}
