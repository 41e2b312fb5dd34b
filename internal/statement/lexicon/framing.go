package lexicon

// OpenList marks a list as incomplete.
var OpenList = &Words{
	With: []*Words{Example},
	Any:  "..., …",
	English: "etc, like, including, include, includes, among others, and so on, and more, and others, or similar, and similar, " +
		"common, commonly, typical*, usual*, frequent*, mostly, most used, suggested, not limited to, non-exhaustive, not exhaustive, some",
	German:     "zb, usw, u.a, u. a, unter anderem, etwa, häufig*, üblich*, gängig*, typisch*",
	Spanish:    "comunes, habituales, entre otros",
	Portuguese: "comuns, entre outros",
	French:     "courant*, notamment, entre autres",
	Russian:    "и т.д, и т. д, и др, и т.п, част*",
	Japanese:   "など, 等, よく使, 主な",
	Chinese:    "常用, 常见, 常見",
	Korean:     "등, 주요, 자주",
}

// Example introduces a sample, which shows a rule and does not state it.
var Example = &Words{
	English:    "e.g, eg, example*, for instance, sample*, such as",
	German:     "z.b, z. b, beispiel*, bspw",
	Spanish:    "ejemplo*, p.ej, ej",
	Portuguese: "exemplo*, ex",
	French:     "exemple*",
	Russian:    "например, напр, пример, примеры",
	Japanese:   "例, サンプル",
	Chinese:    "比如",
	Korean:     "예:, 예시, 예를, 예제",
}

// Wrong introduces a sample of what not to do.
var Wrong = &Words{
	With:       []*Words{WrongSign},
	English:    "bad, wrong, incorrect*, invalid, poor, anti-pattern*, antipattern*, mistake*, rejected, don't, don'ts, avoid",
	German:     "schlecht*, falsch*, ungültig*",
	Spanish:    "mal, malo*, inválid*",
	Portuguese: "ruim, ruins, errad*, incorret*",
	French:     "mauvais*, invalide*",
	Russian:    "плох*, неправильн*, неверн*",
	Japanese:   "悪い, 誤り, ng例",
	Chinese:    "错误示例, 反例, 不好, 不推荐",
	Korean:     "나쁜, 잘못",
}

// Formerly puts all that follows it in the past.
var Formerly = &Words{
	English: "previously, formerly, originally, historically, in the past, earlier versions, we used to, it used to, this used to, " +
		"that used to, which used to, used to be, used to live, used to use, used to have, used to require",
	German: "früher*, bisher*, ehemal*", Spanish: "anteriormente", Portuguese: "antigamente", French: "auparavant, précédemment",
	Russian: "ранее, раньше", Japanese: "以前は, 従来", Chinese: "曾经", Korean: "이전에",
}

// Retiring says that a thing is on its way out, and may still be there.
var Retiring = &Words{English: "legacy, deprecated, obsolete, outdated"}

// Retired says that a thing no longer holds, or is no longer there.
var Retired = &Words{
	With: []*Words{Retiring},
	English: "no longer, retired, superseded, archived, historical, dropped, removed, deleted, " +
		"renamed, migrated from, replaced by, replaced with",
	German: "nicht mehr, veraltet*, archiviert, überholt, entfernt", Spanish: "ya no, obsolet*, archivado, eliminad*",
	Portuguese: "não mais, legado, arquivado, removid*", French: "obsolète*, archivé, supprimé*", Russian: "больше не, устарев*, устарел*, удал*",
	Japanese: "廃止, 非推奨", Chinese: "已弃用, 废弃, 不再, 已过时, 已归档, 已删除, 已移除", Korean: "더 이상, 폐기",
}

// Shelved says in the name of a file or a folder that no new work belongs there.
var Shelved = &Words{With: []*Words{Retired}, English: "old"}

// Absent says of the thing right before it that it is not there. What "is missing" may only lack something.
var Absent = &Words{
	English: "is absent, is gone, are absent, are gone, does not exist, doesn't exist, do not exist, don't exist",
	German:  "existiert nicht", Spanish: "no existe", Portuguese: "não existe", French: "n'existe pas", Russian: "отсутствует",
	Chinese: "不存在",
}

// PastEvent puts its own clause in the past, and no other: "Since CI checks it, keep lines short" is a rule.
var PastEvent = &Words{
	English: "was, were, since, as of, migrated, upgraded, introduced, added in",
	German:  "seit, wurde, wurden, vorher", Spanish: "desde", French: "depuis", Russian: "начиная с", Chinese: "之前", Korean: "기존",
}

// PastLabel and FutureLabel have their meaning only in a heading or a label.
var (
	PastLabel = &Words{
		English: "old, older, previous, former, recent changes, what's new, breaking changes, version history, release history, change history",
		German:  "änderungshistorie", Japanese: "変更履歴, 更新履歴", Chinese: "更新日志",
	}
	FutureLabel = &Words{English: "future, ideas, wishlist, backlog", German: "zukunft, ideen"}
)

// WrongSign marks a sample of what not to do, wherever it stands.
var WrongSign = &Words{Any: "❌, 🚫, ⛔, ✗, ✘, ✖, 👎"}

// BothSides heads what to do together with what not to do.
var BothSides = &Words{English: "do's and, dos and, do and don't, do / don't, do's &, dos &, do & don't, good and bad, good vs, right and wrong, right vs"}

// ReadersProject is what a manual calls the code that the product is used in.
var ReadersProject = &Words{
	English: "your project, your projects, your own project, your own projects, your app, your apps, your own app, your application, " +
		"your applications, your codebase, your own repo*, your site, your website, your plugin, your plugins, an existing project, " +
		"new project, generated project",
	German: "dein projekt, deinem projekt, ihr projekt, ihrem projekt",
}

// ForUsers and ForContributors head the parts of a README.
var (
	ForUsers        = &Words{English: "usage, how to use", German: "verwendung"}
	ForContributors = &Words{
		English: "develop*, dev, contribut*, hacking, building, from source, local setup, running locally, run locally, testing, running tests, " +
			"project structure, repository structure, project layout, repository layout, architecture",
		German: "entwickl*, mitwirk*", Spanish: "desarrollo", Portuguese: "desenvolvimento", French: "développement",
		Russian: "разработ*", Japanese: "開発", Chinese: "开发", Korean: "개발",
	}
)

// Future speaks of what does not hold yet.
var Future = &Words{
	English:    "planned, todo, roadmap, in the future, eventually, upcoming, not yet, proposed, proposal",
	German:     "geplant*, künftig*, zukünftig*, noch nicht",
	Spanish:    "en el futuro, planeado",
	Portuguese: "no futuro, planejado",
	French:     "à l'avenir, prévu*",
	Russian:    "планируется, в будущем",
	Japanese:   "予定, 今後, 将来",
	Chinese:    "计划, 未来",
	Korean:     "예정, 향후",
}

// Detour heads text about how things went wrong, or how they came to be as they are.
var Detour = &Words{
	English: "troubleshoot*, faq, known issues, common issues, migrat*, upgrad*, reproduce, reproducing, reproduction*, repro",
	German:  "fehlerbehebung, problembehandlung", Japanese: "トラブル", Chinese: "常见问题, 故障",
}

// ByHand says that a person does a thing, and no program.
var ByHand = &Words{English: "manual*, by hand, yourself, themselves", German: "manuell*", Japanese: "手動"}

// Or stands between things of which any will do.
var Or = &Words{English: "or", German: "oder", Spanish: "o", Portuguese: "ou", Russian: "или", Japanese: "または", Chinese: "或者, 或", Korean: "또는"}

// Conjunction joins the last items of a list.
var Conjunction = &Words{
	With: []*Words{Or},
	Any:  "&", English: "and", German: "und, sowie, bzw", Spanish: "y", Portuguese: "e", French: "et", Russian: "и",
	Japanese: "および, や, と", Chinese: "和, 及", Korean: "및",
}

// Alert labels a passage to draw the eye, and says nothing of its subject.
var Alert = &Words{English: "important, note, warning, caution, reminder, remember, rule", German: "wichtig, hinweis, achtung"}

// Reason opens a clause that says why the rest of its sentence holds.
var Reason = &Words{English: "since, because", German: "da, weil", Spanish: "porque, ya que", French: "parce que, puisque"}
