package lexicon

// OpenList marks a list as incomplete.
var OpenList = &Words{
	Any: "..., …",
	English: "e.g, eg, etc, for example, for instance, such as, like, including, include, includes, among others, and so on, and more, " +
		"and others, or similar, and similar, common, commonly, typical*, usual*, frequent*, mostly, most used, example*, suggested, " +
		"not limited to, non-exhaustive, not exhaustive, some",
	German:     "z.b, z. b, zb, usw, u.a, u. a, zum beispiel, beispiel*, bspw, unter anderem, etwa, häufig*, üblich*, gängig*, typisch*",
	Spanish:    "por ejemplo, p.ej, ej, ejemplo*, comunes, habituales, entre otros",
	Portuguese: "por exemplo, ex, exemplo*, comuns, entre outros",
	French:     "par exemple, exemple*, courant*, notamment, entre autres",
	Russian:    "например, напр, пример*, и т.д, и т. д, и др, и т.п, част*",
	Japanese:   "例, など, 等, よく使, 主な",
	Chinese:    "比如, 常用, 常见, 常見",
	Korean:     "예:, 예시, 예를, 등, 주요, 자주",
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
	Any:        "❌, 🚫, ⛔, ✗, ✘, ✖, 👎",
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

// History speaks of what once held, or of when something began.
var History = &Words{
	English: "previously, formerly, used to, no longer, since, as of, was, were, legacy, deprecated, retired, obsolete, historical*, " +
		"migrated, upgraded, dropped, removed, introduced, added in, originally, earlier versions",
	German:     "früher*, bisher*, vorher, ehemal*, seit, nicht mehr, veraltet*, wurde, wurden",
	Spanish:    "anteriormente, ya no, desde, obsolet*",
	Portuguese: "antigamente, não mais, legado",
	French:     "auparavant, précédemment, depuis, obsolète*",
	Russian:    "ранее, раньше, больше не, начиная с, устарев*",
	Japanese:   "以前は, 従来, 廃止, 非推奨",
	Chinese:    "之前, 曾经, 已弃用, 废弃, 不再",
	Korean:     "이전에, 기존, 더 이상, 폐기",
}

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

// Conjunction joins the last items of a list.
var Conjunction = &Words{
	Any:        "&",
	English:    "and, or",
	German:     "und, oder, sowie, bzw",
	Spanish:    "y, o",
	Portuguese: "e, ou",
	French:     "et",
	Russian:    "и, или",
	Japanese:   "または, および, や, と",
	Chinese:    "或者, 或, 和, 及",
	Korean:     "또는, 및",
}
