package shell

import (
	"encoding/json"
	"slices"
	"strings"

	"twins/internal/support/xstrings"
)

// oneLinerWords are all the words that a program may use if it only prints a field of the JSON on its input.
const oneLinerWords = " import from json sys load loads stdin read get print or try except Exception JSONDecodeError ValueError pass exit end as" +
	" stdout write let const var process on JSON parse console log catch require readFileSync toString String function setEncoding "

// oneLinerSigns are its other tokens.
const oneLinerSigns = " ( ) [ ] { } , ; : . = 0 => += || ?? ?. "

var oneLinerToken = xstrings.LazyRegexp(`"[^"\\]*"|'[^'\\]*'|[A-Za-z_]\w*|=>|\+=|\|\||\?\?|\?\.|\S`)

// oneLiner models the "python3 -c" or "node -e" that hooks use in place of jq.
func (sh *shell) oneLiner(node bool, args []string) Status {
	if len(args) != 2 || !slices.Contains([]string{"-c", "-e", "-p"}, args[0]) || node == (args[0] == "-c") {
		return unmodelled
	}
	sh.spend(len(args[1]) * 8)
	keys, ok := fieldPath(oneLinerToken().FindAllString(args[1], -1))
	var value any
	if !ok || json.Unmarshal([]byte(sh.stdin.text), &value) != nil {
		return unmodelled
	}
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	text, found := value.(string)
	if !found && (value != nil || !defaultsToEmpty(args[1])) {
		return unmodelled
	}
	sh.stdin.drain()
	if strings.Contains(args[1], "stdout.write") || strings.Contains(args[1], "end=") {
		sh.print(text)
		return 0
	}
	return sh.println(text)
}

// defaultsToEmpty reports whether a program prints nothing for a field that its object lacks.
func defaultsToEmpty(code string) bool {
	code = strings.NewReplacer(" ", "", `"`, "'").Replace(code)
	return !strings.Contains(code, "[") && (strings.Contains(code, ",'')") || strings.Contains(code, "||''") || strings.Contains(code, "??''"))
}

// fieldPath returns the keys that a program follows, and false if it may do anything else.
func fieldPath(tokens []string) (keys []string, ok bool) {
	variables := map[string]bool{}
	for i, token := range tokens {
		before, after := tokens[max(i-1, 0)], tokens[min(i+1, len(tokens)-1)]
		switch {
		case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
			text := token[1 : len(token)-1]
			if before == "[" || (i > 1 && before == "(" && tokens[i-2] == "get") {
				keys = append(keys, text)
			} else if !slices.Contains([]string{"", "fs", "utf8", "utf-8", "data", "end", "/dev/stdin"}, text) {
				return nil, false
			}
		case !isWord(token):
			if !strings.Contains(oneLinerSigns, " "+token+" ") {
				return nil, false
			}
		case strings.Contains(oneLinerWords, " "+token+" ") || variables[token]:
		case before == "." || before == "?.":
			if after == "(" {
				return nil, false
			}
			keys = append(keys, token)
		case after == "=" || after == "=>" || before == "as" || (before == "(" && after == ")"):
			variables[token] = true
		default:
			return nil, false
		}
	}
	// More keys than this mean that several fields are read.
	return keys, len(keys) == 1 || (len(keys) == 2 && strings.HasSuffix(strings.ToLower(keys[0]), "input"))
}

func isWord(token string) bool {
	return token[0] == '_' || (token[0]|0x20 >= 'a' && token[0]|0x20 <= 'z')
}
