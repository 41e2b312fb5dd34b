package stale

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/topics"
)

// goneMiss returns the miss of a path that led from a folder to the given name.
func (p *page) goneMiss(mention mentions.Path, name, folder string, held corpus.Age) miss {
	m := p.missAt(mention.Word, topics.Path.Name, name, held)
	written := strings.TrimSuffix(mention.Text, "/")
	m.spell = func(successor string) string {
		relative := relativeTo(folder, successor)
		leaves := strings.HasPrefix(relative, "../") && mention.Form != mentions.Linked && !strings.HasPrefix(written, "../")
		switch {
		case strings.ContainsAny(relative, " ()%#?$`'\"<>&;|*\\\n"):
			return ""
		case mention.Form == mentions.Drawn && source.Dir(successor) == source.Dir(name):
			relative = source.Join(source.Dir(written), path.Base(successor))
		case mention.Form == mentions.Drawn, leaves && mention.Dir != "":
			return ""
		case mention.Form == mentions.Argument && strings.HasSuffix(successor, "/"+name):
			return "" // the whole project went into a folder, so the command may have to start there
		case leaves:
			relative = successor
		case path.IsAbs(written):
			relative = "/" + relative
		case !strings.HasPrefix(relative, "../") && (strings.HasPrefix(written, "./") || mention.Form == mentions.Started && !strings.Contains(relative, "/")):
			relative = "./" + relative
		}
		return relative + mention.Text[len(written):]
	}
	return m
}

func relativeTo(folder, name string) string {
	relative, _ := filepath.Rel("/"+folder, "/"+name) // both are absolute
	return filepath.ToSlash(relative)
}

// mayRewrite refuses a word of sample output, and a line that would be left with another path that leads nowhere.
func (l *lookup) mayRewrite(p *page, place intent.Place, misses []miss) bool {
	return !slices.ContainsFunc(p.Paths, func(other mentions.Path) bool {
		if other.Start == place.Start {
			return other.Form == mentions.Argument && (!strings.Contains(path.Base(other.Text), ".") || !strings.Contains(other.Text, "/"))
		}
		if other.Form != mentions.InCode || !strings.Contains(other.Target, "/") || p.file.Line(other.Start) != place.Line {
			return false
		}
		_, leads := l.leadsTo(l.routeOf(p, other))
		return !leads && !slices.ContainsFunc(misses, func(m miss) bool { return m.place.Start == other.Start })
	})
}
