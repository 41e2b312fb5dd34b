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

// Exception starts the part of a sentence that is about the cases in which it does not hold.
var Exception = &Words{
	English: "except, unless", German: "außer, es sei denn", Spanish: "excepto, salvo, a menos que", Portuguese: "exceto",
	French: "sauf, à moins", Russian: "кроме", Japanese: "以外", Chinese: "除非, 除了", Korean: "제외",
}

// Condition limits a statement to some cases.
var Condition = &Words{
	With:    []*Words{Exception},
	English: "if, when, whenever, in case, until, otherwise", German: "wenn, falls, sofern", Spanish: "si, cuando", Portuguese: "quando, caso",
	French: "lorsque, quand", Russian: "если, когда", Japanese: "場合, 限り", Chinese: "如果, 若", Korean: "경우",
}

// Mandatory says of a thing that it has to be there.
var Mandatory = &Words{
	English: "required, mandatory", German: "pflicht*, erforderlich, verpflichtend, zwingend", Spanish: "obligatori*, requerid*",
	Portuguese: "obrigatóri*", French: "obligatoire*, requis*", Russian: "обязател*", Japanese: "必須", Chinese: "必填, 必需", Korean: "필수",
}

// Must demands what its clause says.
var Must = &Words{
	With:    []*Words{Mandatory},
	English: "must, shall, require*, enforce*, need to, needs to, have to, has to", German: "muss, müssen, musst", Spanish: "debe*",
	Portuguese: "deve, devem", French: "doit, doivent", Russian: "должен, должн*", Japanese: "必ず", Chinese: "必须, 务必", Korean: "반드시",
}

// Always allows no exception.
var Always = &Words{
	English: "always", German: "immer, stets", Spanish: "siempre", Portuguese: "sempre", French: "toujours", Russian: "всегда", Chinese: "始终", Korean: "항상",
}

// Only allows no alternative.
var Only = &Words{
	English: "only", German: "nur, ausschließlich", Spanish: "solo, sólo", Portuguese: "apenas, somente", French: "uniquement",
	Russian: "только", Japanese: "のみ", Chinese: "只能, 仅",
}

// Requirement makes a statement binding.
var Requirement = AnyOf(Must, Always, Only)

// Advice recommends, and does not demand.
var Advice = &Words{
	English: "ideal*, prefer*, recommend*, suggest*, if possible, where possible, when possible", German: "möglichst, empfohlen*, empfehl*, bevorzug*",
	Spanish: "recomendad*, recomienda*", Portuguese: "recomenda*, de preferência", French: "recommand*, idéal*, de préférence",
	Russian: "желательно, рекоменд*", Japanese: "推奨, なるべく, できれば", Chinese: "建议, 建議, 推荐, 推薦, 尽量", Korean: "권장, 가급적",
}

// Aim marks a value to strive for.
var Aim = &Words{
	English: "aim, aims, aiming, goal, goals, strive, aspir*, try to, target, soft", German: "ziel*, anstreben, angestrebt*, weich*",
	Spanish: "objetivo", Portuguese: "alvo", French: "objectif*, cible*, viser, visez, visée", Russian: "цель, целев*, стрем*",
	Japanese: "目標, 目指, 目安", Chinese: "目标, 争取", Korean: "목표",
}

// Roughly blurs a number.
var Roughly = &Words{
	Any: "~, ≈", English: "around, about, roughly, approximately", German: "etwa, ca, ungefähr", Spanish: "aproximadamente", French: "environ",
	Russian: "около, примерно", Japanese: "程度", Chinese: "左右", Korean: "내외",
}

// Preference marks an aim, as opposed to a limit.
var Preference = AnyOf(Advice, Aim, Roughly)

// Hedge says that a thing is possible or common, and not that it is so.
var Hedge = &Words{
	With:    []*Words{Optional},
	English: "can, could, might, would, typically, usually, generally, often", German: "kann, können, könnte*, meist*",
}

// Use tells the reader to work with what follows it.
var Use = &Words{
	English: "use", German: "verwende*, nutz*, benutz*", Spanish: "usa, usar", French: "utilise*", Russian: "использу*",
	Japanese: "使用, 使う", Korean: "사용",
}

// Run tells the reader to start a command.
var Run = &Words{
	With:    []*Words{Use},
	English: "run, re-run, rerun, execute", German: "führe, ausführen", Spanish: "ejecuta*", Portuguese: "rode, rodar, executar",
	French: "lance*", Japanese: "実行",
}
