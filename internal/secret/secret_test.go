package secret_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/secret"
)

// noise stands in for the random part of a token, so that no scanner takes this file for a leak.
var noise = strings.Repeat("a1B2", 6)

func TestRedactsSecrets(t *testing.T) {
	for text, want := range map[string]string{
		"use ghp_" + noise + " to log in":                                  "use [redacted] to log in",
		"OPENAI=sk-proj-" + noise:                                          "OPENAI=[redacted]",
		"id AKIA" + strings.Repeat("Q7", 8):                                "id [redacted]",
		"postgres://app:swordfish@db/main":                                 "postgres://app:[redacted]@db/main",
		"curl -H 'Authorization: Bearer " + noise + "'":                    "curl -H 'Authorization: Bearer [redacted]'",
		`{"api_key": "` + noise + `"}`:                                     `{"api_key": "[redacted]"}`,
		"DB_PASSWORD=swordfish make test":                                  "DB_PASSWORD=[redacted] make test",
		"env:\n  DB_PASSWORD: swordfish\n":                                 "env:\n  DB_PASSWORD: [redacted]\n",
		"curl -s -u app:swordfish localhost":                               "curl -s -u app:[redacted] localhost",
		"mysql -uroot -pSw0rd shop":                                        "mysql -uroot -p[redacted] shop",
		"sshpass -p Sw0rd ssh -p 2222 a":                                   "sshpass -p [redacted] ssh -p 2222 a",
		"docker login -u a -p 'Sw0rd'":                                     "docker login -u a -p '[redacted]'",
		"(mysql a), (sshpass -p Sw0rd b), (mysql -pSw0rd)":                 "(mysql a), (sshpass -p [redacted] b), (mysql -p[redacted])",
		"curl -u a:one x, curl -u b:two y":                                 "curl -u a:[redacted] x, curl -u b:[redacted] y",
		"JWT_SECRET=OnlyLettersHere":                                       "JWT_SECRET=[redacted]",
		"SECRET_KEY_BASE='a(1) b#c@d'":                                     "SECRET_KEY_BASE=[redacted]",
		"api_key_prod: " + noise:                                           "api_key_prod: [redacted]",
		"https://" + noise + "@example.com/1":                              "https://[redacted]@example.com/1",
		"-H 'Cookie: session=swordfish'":                                   "-H 'Cookie: session=[redacted]'",
		"redis-cli -h db -a swordfish":                                     "redis-cli -h db -a [redacted]",
		`"-----BEGIN PRIVATE KEY-----\n` + noise + `"; run()`:              `"[redacted]"; run()`,
		"deploy --token " + noise:                                          "deploy --token [redacted]",
		"The staging password is `hunter2hunter2`.":                        "The staging password is `[redacted]`.",
		"a\n-----BEGIN PRIVATE KEY-----\nxx\n-----END PRIVATE KEY-----\nb": "a\n[redacted]\n\n\nb",
	} {
		assert.Equal(t, want, secret.Redact(text))
	}
}

func TestLeavesRulesAlone(t *testing.T) {
	for _, text := range []string{
		"Never commit a token or a password.",
		"token: ${{ secrets.GITHUB_TOKEN }}",
		"PASSWORD=$DB_PASSWORD",
		"SSH_KEY_PATH=/etc/Keys/deploy",
		"isKey(\"-----BEGIN PRIVATE KEY-----\")\nreturn true\nisEnd(\"-----END PRIVATE KEY-----\")",
		"mysql -u root -p shop2; docker run --name mysql -p 3306:3306 mysql",
		"  password: string",
		"curl -u app:$PASSWORD localhost; docker run -u 1000:1000 app",
		"postgres://app:${PASSWORD}@db/main",
		"Use basic authentication only in tests.",
		"Keep the key ./certs/dev-2024.pem out of git.",
		"npm_config_registry_override is set by the task-runner-configuration",
	} {
		assert.Equal(t, text, secret.Redact(text))
	}
}

func TestKnowsStoresOfSecretsByName(t *testing.T) {
	for name := range strings.FieldsSeq(".env api/.env.production prod.env tls/Server.KEY id_ed25519 .aws/config .npmrc k8s/db-secret.yaml " +
		"secrets/db_password secrets/smtp.txt ~/.docker/config.json .env.example.local") {
		assert.True(t, secret.IsStore(name), name)
	}
	for name := range strings.FieldsSeq(".env.example id_ed25519.pub secret/secret.go docs/credentials.md src/env.ts secrets/load.go config.json") {
		assert.False(t, secret.IsStore(name), name)
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("token=" + noise + "\n://a:b@c")
	f.Fuzz(func(t *testing.T, text string) {
		assert.Equal(t, strings.Count(text, "\n"), strings.Count(secret.Redact(text), "\n"))
	})
}

func TestMasksATokenOfLettersAlone(t *testing.T) {
	assert.Equal(t, `"API_KEY": "[redacted]"`, secret.Redact(`"API_KEY": "madeupqwertyuiopasdf"`))
	assert.Equal(t, "key: configuredValueOfTheKey", secret.Redact("key: configuredValueOfTheKey"))
}
