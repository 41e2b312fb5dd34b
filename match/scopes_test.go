package match

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/normalize"
)

func TestScopesThatDifferGetDifferentNumbers(t *testing.T) {
	scopes := []normalize.Scope{
		{}, {Dir: "go"}, {Except: []string{"go"}}, {Except: []string{"g", "o"}}, {Globs: []string{"go"}},
		{Languages: []normalize.Language{normalize.Go}},
	}
	numbers := scopeNumbers{known: map[string]int{}}
	for range 2 {
		for i, scope := range scopes {
			assert.Equal(t, i, numbers.number(scope), "%#v", scope)
		}
	}
}

func TestExceptedFoldersCostNothingPerRecord(t *testing.T) {
	allocations := func(folders int) float64 {
		record := intent.Record{Value: normalize.Max(80)}
		for i := range folders {
			record.Scope.Except = append(record.Scope.Except, fmt.Sprint("packages/p", i))
		}
		records := slices.Repeat([]*intent.Record{&record}, 100)
		return testing.AllocsPerRun(1, func() { stances(records) })
	}
	assert.Less(t, allocations(100), allocations(0)+100)
}
