package secret

import (
	"path"
	"slices"
	"strings"

	"twins/internal/support/xstrings"
)

var (
	// storeNames are the files that exist to hold credentials, as patterns for their last path element.
	storeNames = strings.Fields(`.env .env.* .env-* .env_* *.env .envrc .envrc.* .flaskenv .dev.vars .dev.vars.* .secret .secrets .secrets.*
		*.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.keytab *.ovpn id_rsa* id_dsa* id_ecdsa* id_ed25519*
		.netrc _netrc .npmrc .pypirc .pgpass .my.cnf .htpasswd .git-credentials .dockercfg .s3cfg .boto .vault-token .vault_pass*
		*.tfvars *.tfvars.json *.tfstate *.tfstate.* kubeconfig *.kubeconfig credentials auth.json settings.local.json local.settings.json
		.terraformrc terraform.rc .authinfo .pg_service.conf token.json .bash_history .zsh_history`)
	// storePaths are stores whose own names tell nothing.
	storePaths = strings.Fields("/.docker/config.json /gh/hosts.yml /.m2/settings.xml /.bundle/config")
	// storeWords mark a file of data as such a store. Source code by these names is about secrets, and holds none.
	storeWords     = strings.Fields("secret credential service-account service_account serviceaccount")
	dataExtensions = strings.Fields(".json .yaml .yml .toml .ini .cfg .conf .properties .xml .txt .csv")
	storeFolders   = strings.Fields(".ssh .gnupg .aws .azure .kube .secrets")
	// dataFolders are named for the secrets in their files of data, and may hold source code too.
	dataFolders = strings.Fields("secrets credentials")
	// blankWords mark the form that a team fills in, which is meant to be read.
	blankWords = strings.Fields("example sample template dist pub")
	// filledEndings mark somebody's own copy of such a form.
	filledEndings = strings.Fields(".local .bak .backup .old .orig")
)

// IsStore reports whether a file, by its name, holds secrets by its nature: .env and its kin, keys and credential stores.
func IsStore(name string) bool {
	name = strings.ToLower(name)
	folder, base := path.Split(name)
	if slices.ContainsFunc(storePaths, func(ending string) bool { return strings.HasSuffix("/"+name, ending) }) {
		return true
	}
	isBlank := slices.ContainsFunc(strings.Split(base, "."), func(word string) bool { return slices.Contains(blankWords, word) })
	if isBlank && !slices.Contains(filledEndings, path.Ext(base)) {
		return false
	}
	if slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return slices.Contains(storeFolders, part) }) {
		return true
	}
	isData, parent := slices.Contains(dataExtensions, path.Ext(base)), path.Base(folder)
	if isData && xstrings.Mentions(base, storeWords...) || (isData || path.Ext(base) == "") && slices.Contains(dataFolders, parent) {
		return true
	}
	return slices.ContainsFunc(storeNames, func(pattern string) bool {
		matched, _ := path.Match(pattern, base)
		return matched
	})
}

var kindSecret = xstrings.LazyRegexp(`(?m)^(?:kind: *["']?Secret["']?|\s*"kind": *"Secret",?)\s*$`)

// IsManifest reports whether a file declares a Secret of Kubernetes, whose values may have any name and form.
func IsManifest(name, text string) bool {
	return slices.Contains(dataExtensions, path.Ext(name)) && kindSecret().MatchString(text)
}
