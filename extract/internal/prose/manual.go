package prose

import (
	"path"
	"slices"
	"strings"

	"twins/internal/source"
)

var (
	// userFolders hold docs for those who use the product.
	userFolders = []string{
		"tutorial", "tutorials", "explanation", "usage", "user", "users", "user-guide", "user-guides", "user_guide", "userguide", "api",
		"commands", "cli", "features", "recipes", "cookbook", "plugins", "integrations", "customization", "courses", "lessons", "exercises",
	}

	// pressFolders hold articles and built copies, where even a page on contributing is no rule.
	pressFolders = []string{"blog", "posts", "articles", "news", "versioned_docs", "i18n", "issue_template", "public"}

	// outsiderWords name a page for those who use or extend the product, as in "plugin-development".
	outsiderWords = []string{"plugin", "plugins", "addon", "addons", "theme", "themes", "user", "users", "tutorial", "blog", "article"}

	// siteFiles lie in or beside a folder of docs that is built into a site.
	siteFiles = []string{
		"mkdocs.yml", "mkdocs.yaml", "zensical.toml", "book.toml", "docs.json", "mint.json", "conf.py", "source/conf.py", "_config.yml",
		"hugo.toml", "hugo.yaml", ".vitepress/config.ts", ".vitepress/config.mts", ".vitepress/config.js", ".vitepress/config.mjs",
		"docusaurus.config.js", "docusaurus.config.ts", "_sidebar.md",
	}
)

// isManual reports whether a page lies among the docs for the product's users. Docs that are
// published as a site are such, except for the pages whose names say that they are for contributors.
func (f *finder) isManual(name string) bool {
	folders := foldersAbove(name)
	words := stemWords(name)
	if sharesWord(words, contributorWords) {
		return false
	}
	isOutsider := func(word string) bool {
		return slices.Contains(outsiderWords, word) && !slices.Contains(nameWords(source.Dir(name)), word)
	}
	depth := slices.IndexFunc(folders, func(folder string) bool { return slices.Contains(docFolders, folder) })
	return slices.ContainsFunc(words, isOutsider) ||
		depth >= 0 && !isNamedForContributors(name) && f.isSite(strings.Join(strings.Split(name, "/")[:depth+1], "/"), name)
}

func (f *finder) isSite(docs, page string) bool {
	if isHidden(path.Base(docs)) {
		return false
	}
	if path.Ext(page) == ".mdx" {
		return true
	}
	has := func(name string) bool {
		_, found := slices.BinarySearch(f.files.Paths(), name)
		return found
	}
	return has(source.Join(docs, "package.json")) || slices.ContainsFunc(siteFiles, func(name string) bool {
		return has(source.Join(docs, name)) || has(source.Join(source.Dir(docs), name))
	})
}

// isInUserFolder reports whether some folder above a page is one for the product's users.
func isInUserFolder(name string) bool {
	folders := foldersAbove(name)
	return sharesWord(folders, userFolders) || sharesWord(folders, pressFolders)
}
