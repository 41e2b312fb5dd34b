package prose

import "twins/internal/statement/lexicon"

// versionFiller may stand between a tool's name and its version.
var versionFiller = &lexicon.Words{
	Any:      ":, (, ), [, ], |, -, –, —, @, lts, js",
	English:  "version, versions, v, engine, engines, runtime, toolchain, sdk, is, pins, pinned to, currently, must be, required, requirement",
	German:   "versionen, in, in der",
	Spanish:  "versión",
	Russian:  "верси*",
	Japanese: "バージョン",
	Chinese:  "版本",
	Korean:   "버전", Portuguese: "versão",
}

// versionOrNewer follows a minimum, beside the words of [lexicon.AtLeast].
var versionOrNewer = &lexicon.Words{Any: "+", English: "or a later, or a newer, or any later"}

// versionThrough stands between the ends of a range.
var versionThrough = &lexicon.Words{Any: "-, –, ~", English: "to, through", German: "bis"}

// versionDemand marks a sentence that says what the project needs or is made with.
var versionDemand = &lexicon.Words{
	English: "require*, prerequisite*, need, needs, minimum, at least, must have, must use, make sure, ensure, have installed, " +
		"uses, use, built with, built on, written in, runs on, targets, supports, pinned, pins, stack, toolchain, tools, runtime, language, " +
		"package manager, is a, local setup",
	German:     "benötig*, brauch*, erforder*, voraussetzung*, vorausgesetzt, mindestens, installiert, verwende*, nutz*, laufzeit*, sprache",
	Spanish:    "requier*, requisito*, necesit*",
	Portuguese: "requer*, pré-requisito*, necessário",
	French:     "nécessite*, requis*, prérequis",
	Russian:    "требу*, требован*, нужен, необходим*",
	Japanese:   "必要, 必須, 前提, 要件",
	Chinese:    "需要, 要求, 依赖, 技术栈",
	Korean:     "필요, 요구",
}

// versionSetting marks a heading or a lead-in under which tools are listed with their versions.
var versionSetting = &lexicon.Words{
	English: "requirement*, prerequisite*, pre-requisite*, prereq*, requires, required, need, dependencies, setup, set up, setting up, " +
		"getting started, quick start, quickstart, install*, environment, stack, technolog*, tooling, toolchain, tools, built with, " +
		"development, building, overview",
	German:     "voraussetzung*, anforderung*, systemanforderung*, einrichtung, entwicklung*, umgebung, werkzeug*",
	Spanish:    "requisito*, prerrequisito*, instalación, tecnolog*, entorno",
	Portuguese: "pré-requisito*, instalação, ambiente",
	French:     "prérequis, pré-requis, environnement",
	Russian:    "требован*, установк*, стек, технолог*, окружени*",
	Japanese:   "前提, 要件, 必要, 環境, 技術, セットアップ",
	Chinese:    "要求, 环境, 技术栈, 依赖, 前置, 准备",
	Korean:     "요구, 사전, 환경, 기술, 필수",
}

// versionElsewhere marks a heading under which versions are those of other times or other projects.
var versionElsewhere = &lexicon.Words{
	With:    []*lexicon.Words{lexicon.Detour},
	English: "changelog, history, breaking, news, benchmark*, performance, comparison, active technologies, optional",
	German:  "änderung*", Japanese: "履歴",
}

// versionFeature follows a version that is named for what it brought or breaks.
var versionFeature = &lexicon.Words{
	English: "feature*, syntax, idiom*, style, api, apis, type, types, typing, generics, adds, added, introduce*, has, have, ships, " +
		"bundles, includes, provides, supports, support, lacks, removes, changed, breaks, fails, compatib*, users, does, is not, native*, flat",
	German:   "funktionen, bringt",
	Japanese: "の機能, で追加",
	Chinese:  "特性, 语法, 新增",
}

// versionOwnSubject are the words by which a text names the project, or its reader, as what needs a version.
var versionOwnSubject = &lexicon.Words{
	English: "project, repo, repository, monorepo, workspace, package, library, module, app, application, codebase, sdk, cli, tool, " +
		"development, building, source, you, you'll, we, will, also, currently, now, only, and",
}

// versionVerb are the verbs whose subject may be some other software.
var versionVerb = &lexicon.Words{English: "requires, require, needs, uses, supports, targets, runs on, pins"}

// versionPurpose ties a version to one purpose, unless versionMainPurpose follows.
var (
	versionPurpose     = &lexicon.Words{English: "for, only for, to run, to use, when", German: "für, nur für", Spanish: "para", French: "pour", Russian: "для", Chinese: "用于"}
	versionMainPurpose = &lexicon.Words{English: "build*, develop*, compil*, local*, source, backend", German: "entwicklung"}
)

// versionTrial marks versions that are tried or advised, as opposed to demanded.
var versionTrial = &lexicon.Words{
	With: []*lexicon.Words{lexicon.Advice}, English: "tested, tests, ci, matrix, verified, developed", German: "getestet", Japanese: "確認",
}

// versionCompatible says where something also works, which need not be where it is supported.
var versionCompatible = &lexicon.Words{English: "compatib*, incompatible, available in, available on, works in", German: "kompatibel, verfügbar"}

// versionPart labels a line of a stack, in which a framework may have its runtime in brackets.
var versionPart = &lexicon.Words{English: "backend, frontend, framework, runtime, language", German: "laufzeit*, sprache"}

// versionSupport comes before a version that is one of those that work.
var versionSupport = &lexicon.Words{English: "support*", German: "unterstütz*"}

// versionWorkOn opens a sentence about what contributors need, whatever it calls the project.
var versionWorkOn = &lexicon.Words{English: "prerequisite*, requirements, developing, building, contributing, working on", German: "voraussetzung*"}

// versionCounted follows a number that counts what a tool found or has, as in "ESLint: 0 errors".
var versionCounted = &lexicon.Words{
	English: "error*, warning*, issue*, problem*, violation*, finding*, vulnerabilit*, file, files, rule, rules, space, spaces, char*, column*",
	German:  "fehler, warnung*, regeln, zeichen",
}

// versionConsequence opens what follows from having some version.
var versionConsequence = &lexicon.Words{
	English: "requires, needs, need, may, might, must, add, set, pass", German: "benötigt, braucht, erfordert",
	Spanish: "requiere, necesita", Portuguese: "requer, precisa", French: "nécessite",
}
