package relist

var wellKnownTypes = [...]string{"feat", "fix", "docs", "style", "refactor", "perf", "test", "build", "ci", "chore", "revert"}

// A language holds a description for each of the well-known commit types.
type language struct {
	// cues are common in descriptions of commit types. English comes last, since the others borrow its words.
	cues         []string
	capitalNouns bool
	types        [len(wellKnownTypes)]string
}

//nolint:misspell // not all of it is English
var languages = []language{
	{cues: []string{"機能", "バグ", "の", "ドキュメント"}, types: [...]string{
		"新機能", "バグ修正", "ドキュメントの変更", "書式の変更", "リファクタリング", "パフォーマンス改善",
		"テストの追加・修正", "ビルドや依存関係の変更", "CI 設定の変更", "その他の保守作業", "コミットの取り消し",
	}},
	{cues: []string{"修复", "文档", "重构"}, types: [...]string{
		"新功能", "错误修复", "文档变更", "代码格式", "代码重构", "性能优化", "测试", "构建系统或依赖", "CI 配置", "日常维护", "回退提交",
	}},
	{cues: []string{"기능", "수정"}, types: [...]string{
		"새 기능", "버그 수정", "문서 변경", "코드 서식", "리팩터링", "성능 개선", "테스트", "빌드 또는 의존성", "CI 설정", "기타 유지보수", "커밋 되돌리기",
	}},
	{cues: []string{"исправлен", "новая"}, types: [...]string{
		"новая возможность", "исправление ошибки", "документация", "форматирование", "рефакторинг", "производительность",
		"тесты", "сборка или зависимости", "настройка CI", "обслуживание", "откат коммита",
	}},
	{cues: []string{"neue", "fehler", "änderung"}, capitalNouns: true, types: [...]string{
		"Neue Funktion", "Fehlerbehebung", "Dokumentation", "Formatierung", "Umbau ohne neues Verhalten", "Bessere Leistung",
		"Tests", "Build-System oder Abhängigkeiten", "CI-Konfiguration", "Wartung", "Rücknahme eines Commits",
	}},
	{cues: []string{"correção", "funcionalidade", "documentação"}, types: [...]string{
		"nova funcionalidade", "correção de erro", "documentação", "formatação", "refatoração", "melhoria de desempenho",
		"testes", "build ou dependências", "configuração de CI", "manutenção", "reversão de um commit",
	}},
	{cues: []string{"corrección", "nueva", "documentación"}, types: [...]string{
		"nueva funcionalidad", "corrección de un error", "documentación", "formato", "refactorización", "mejora de rendimiento",
		"pruebas", "compilación o dependencias", "configuración de CI", "mantenimiento", "reversión de un commit",
	}},
	{cues: []string{"nouvelle", "fonctionnalité"}, types: [...]string{
		"nouvelle fonctionnalité", "correction de bogue", "documentation", "mise en forme", "refactorisation", "gain de performance",
		"tests", "build ou dépendances", "configuration de la CI", "maintenance", "annulation de commit",
	}},
	{cues: []string{"new ", "bug fix", "fixes", "change", "features", " the ", " only"}, types: [...]string{
		"new feature", "bug fix", "documentation", "formatting only", "restructuring, same behavior", "performance improvement",
		"new or changed tests", "build system or dependencies", "CI configuration", "maintenance", "undoes an earlier commit",
	}},
}
