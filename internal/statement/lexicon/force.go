package lexicon

// Negation turns a statement round or forbids what it names. In Japanese and Korean it follows its object.
var Negation = &Words{
	Any: "❌, 🚫, ⛔, ✗, ✘, ✖",
	English: "not, no, never, nor, neither, none, without, don't, dont, doesn't, isn't, aren't, won't, can't, cannot, mustn't, " +
		"shouldn't, avoid*, forbid*, prohibit*, disallow*, banned, ban, refrain",
	German:     "nicht, nie, niemals, kein*, ohne, weder, vermeid*, verboten*, untersagt",
	Spanish:    "nunca, jamás, evita*, evite*, prohibid*",
	Portuguese: "não, jamais, sem, proibid*",
	French:     "ne, pas, sans, évite*, interdit*",
	Russian:    "не, нет, никогда, нельзя, без, избега*, запрещ*",
	Japanese:   "ない, ません, 禁止, 不可, 不要, 避け, せず",
	Chinese:    "不要, 不得, 不能, 不可, 不用, 不使用, 不允许, 不加, 不以, 不带, 请勿, 切勿, 严禁, 避免, 无需",
	Korean:     "금지, 않, 마세요, 말 것, 없이, 안 됨",
}

// Ban forbids outright. It is narrower than Negation, which also covers plain statements of fact.
var Ban = &Words{
	Any: "❌, 🚫, ⛔",
	English: "never, do not, don't, dont, don'ts, must not, mustn't, should not, shouldn't, may not, shall not, not allowed, " +
		"not permitted, forbidden, prohibited, disallowed, banned, avoid, refrain from, under no circumstances",
	German:     "nie, niemals, verboten*, untersagt, nicht erlaubt, darf nicht, darfst nicht, dürfen nicht, auf keinen fall, vermeide*",
	Spanish:    "nunca, jamás, prohibid*, no uses, no usar, no use, no ejecutes, evita, evitar",
	Portuguese: "jamais, proibid*, não use, não usar, não execute, evite",
	French:     "ne pas, ne jamais, interdit*, évitez, éviter",
	Russian:    "никогда, нельзя, запрещ*, не использ*, не запуска*, избега*",
	Japanese:   "禁止, しないこと, しないで, 使わない, 使用しない, てはいけ, てはなら, 避け",
	Chinese:    "不要, 不得, 不允许, 请勿, 切勿, 严禁, 避免",
	Korean:     "금지, 마세요, 말 것, 하지 않",
}

// InsteadOf comes before what is rejected, except in Japanese and Korean, where it comes after.
var InsteadOf = &Words{
	English:    "instead of, rather than, in place of, as opposed to, in favor of, in favour of",
	German:     "statt, anstatt, anstelle",
	Spanish:    "en lugar de, en vez de",
	Portuguese: "em vez de, ao invés de, no lugar de",
	French:     "au lieu de, plutôt que, à la place de",
	Russian:    "вместо",
	Japanese:   "ではなく, の代わりに",
	Chinese:    "而不是, 而非, 代替, 替代",
	Korean:     "대신, 아니라",
}

// Requirement makes a statement binding.
var Requirement = &Words{
	English:    "must, always, shall, require*, mandatory, enforce*, only, need to, needs to, have to, has to",
	German:     "muss, müssen, musst, immer, stets, pflicht*, erforderlich, verpflichtend, zwingend, nur, ausschließlich",
	Spanish:    "debe*, siempre, obligatori*, requerid*, solo, sólo",
	Portuguese: "deve, devem, sempre, obrigatóri*, apenas, somente",
	French:     "doit, doivent, toujours, obligatoire*, requis*, uniquement",
	Russian:    "должен, должн*, всегда, обязател*, только",
	Japanese:   "必須, 必ず, のみ",
	Chinese:    "必须, 必填, 必需, 始终, 务必, 只能, 仅",
	Korean:     "필수, 반드시, 항상",
}

// Optional leaves the choice to the reader.
var Optional = &Words{
	English:    "optional*, may, if you want, if you like, if you prefer, if applicable, if needed, alternatively, not required, not mandatory",
	German:     "wahlweise, freiwillig, alternativ, bei bedarf",
	Spanish:    "opcional*",
	French:     "facultati*, optionnel*",
	Russian:    "необязател*, опционал*, по желанию",
	Japanese:   "任意, 省略可, オプション",
	Chinese:    "可选, 选填, 可選",
	Korean:     "선택, 생략 가능",
	Portuguese: "facultativ*",
}

// Preference marks an aim, as opposed to a limit.
var Preference = &Words{
	English:    "aim, aiming, ideal*, prefer*, recommend*, suggest*, try to, target, soft, around, about, roughly, approximately, if possible, where possible, when possible",
	Any:        "~, ≈",
	German:     "möglichst, empfohlen*, bevorzug*, etwa, ca, ungefähr",
	Spanish:    "recomendad*, recomienda*, aproximadamente",
	Portuguese: "recomenda*, de preferência",
	French:     "recommand*, idéal*, environ, de préférence",
	Russian:    "желательно, рекоменд*, около, примерно",
	Japanese:   "推奨, 目安, 程度, なるべく, できれば",
	Chinese:    "建议, 推荐, 尽量, 左右",
	Korean:     "권장, 가급적, 내외",
}

// Condition limits a statement to some cases.
var Condition = &Words{
	English:    "if, unless, when, whenever, except, in case, until, otherwise",
	German:     "wenn, falls, sofern, außer, es sei denn",
	Spanish:    "si, cuando, salvo, excepto, a menos que",
	Portuguese: "quando, exceto, caso",
	French:     "sauf, lorsque, quand, à moins",
	Russian:    "если, когда, кроме",
	Japanese:   "場合, 限り, 以外",
	Chinese:    "如果, 除非, 除了, 若",
	Korean:     "경우, 제외",
}

// Exception starts the part of a sentence that is about the cases in which it does not hold.
var Exception = &Words{
	English: "except, unless", German: "außer, es sei denn", Spanish: "excepto, salvo, a menos que", Portuguese: "exceto",
	French: "sauf, à moins", Russian: "кроме", Japanese: "以外", Chinese: "除非, 除了", Korean: "제외",
}
