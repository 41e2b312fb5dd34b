package versions

import (
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

// lockFloors returns the oldest manager that a lock file works with, where prose allows an older one.
// Lock files are large, so no other is read.
func lockFloors(files *source.Files, claims []*facts.Claim, all projects) []*facts.Claim {
	var floors []*facts.Claim
	for _, format := range toolchain.LockFormats {
		manager := toolchain.Named(format.Manager)
		for _, claim := range claims {
			versions, _ := claim.Value.(normalize.Versions)
			if claim.Source != facts.FromProse || !manager.Is(claim) || !versions.IsMinimum() || normalize.CompareVersions(versions.Lowest(), format.Since) >= 0 {
				continue
			}
			dir := all.around(claim.Ecosystem, claim.Scope.Dir).root()
			lock, ok := files.Open(source.Join(dir, format.File))
			if !ok || !strings.HasPrefix(lock.Text, format.Opening) {
				continue
			}
			floor := manager.Floor(facts.Implied(format.Since, lock.Place(intent.Span{End: len(format.Opening)})))
			floor.Scope.Dir, floor.Tokens, floor.Origin = dir, nil, "the lock file's format"
			floors = append(floors, floor)
		}
	}
	return distinct(floors)
}
