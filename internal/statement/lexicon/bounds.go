package lexicon

// AtMost marks an upper bound. It may stand before or after its number.
var AtMost = &Words{
	Any: "<, <=, ≤, ≦, ⩽",
	English: "at most, max, maximum, up to, under, below, within, less than, fewer than, shorter than, no more than, not more than, " +
		"no longer than, not longer than, not be longer than, not exceed*, never exceed*, don't exceed, cannot exceed, " +
		"limit, limited, limits, cap, capped, or less, or fewer, or shorter",
	German:     "höchstens, maximal*, bis zu, unter, nicht mehr als, nicht länger als, begrenz*",
	Spanish:    "máximo, máxima, máx, hasta, menos de, no más de, límite",
	Portuguese: "até, limite, não mais que",
	French:     "au plus, moins de, pas plus de, jusqu'à",
	Russian:    "не более, не больше, не длиннее, максим*, макс, до, не превыша*",
	Japanese:   "以内, 以下, 最大, まで, 未満, 上限",
	Chinese:    "不超过, 不超過, 不要超过, 不得超过, 不能超过, 最多, 最长, 少于, 小于",
	Korean:     "이내, 이하, 최대, 미만, 제한",
}

// Minimum names a lower bound as such.
var Minimum = &Words{
	English: "at least, min, minimum", German: "mindest*, minimal*", Spanish: "al menos, mínim*", Portuguese: "pelo menos", French: "au moins",
	Russian: "не менее, не меньше, не ниже, миним*", Japanese: "最低, 最小", Chinese: "至少, 不低于, 不少于", Korean: "최소",
}

// AtLeast marks a lower bound. It may stand before or after its number.
var AtLeast = &Words{
	With: []*Words{Minimum},
	Any:  ">, >=, ≥, ≧, ⩾",
	English: "no less than, not less than, above, more than, greater than, or more, or more recent, or later, or newer, or higher, " +
		"or above, or greater, or up, and later, and newer, and higher, and above, and greater, and up, onward*, upward*",
	German:     "mind, ab, oder höher, oder neuer, oder später, und höher, und neuer, aufwärts",
	Spanish:    "o superior, o posterior",
	Portuguese: "ou superior, ou mais recente",
	French:     "ou supérieur*, ou plus récent*, ou ultérieur*",
	Russian:    "или выше, и выше, или новее",
	Japanese:   "以上, 以降",
	Chinese:    "或更高, 及更高, 及以上, 或以上, 大于",
	Korean:     "이상",
}

// Characters is the unit of a line's length.
var Characters = &Words{
	English:    "character, characters, char, chars, column, columns, col, cols, symbols, letters",
	German:     "zeichen, spalten",
	Spanish:    "caracteres, columnas",
	Portuguese: "colunas",
	French:     "caractères, colonnes",
	Russian:    "символ*, знак*",
	Japanese:   "文字, 字, 桁",
	Chinese:    "个字符, 字符, 个字, 字元, 個字",
	Korean:     "자, 글자",
}
