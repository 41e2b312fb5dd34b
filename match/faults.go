package match

import (
	"twins/intent"
	"twins/internal/support/xslices"
)

// faults gives each fault one finding, however many records it afflicts.
func faults(records []intent.Record) []intent.Finding {
	type identity struct {
		kind          intent.Kind
		topic         intent.Topic
		subject, path string
	}
	var all []intent.Fault
	for i := range records {
		for _, fault := range records[i].Faults {
			if len(fault.Reasons) == 0 {
				fault.Reasons = []intent.Reason{{Place: records[i].Place, Layer: records[i].Layer}}
			}
			all = append(all, fault)
		}
	}
	return xslices.Map(xslices.GroupBy(all, func(f intent.Fault) identity {
		return identity{f.Kind, f.Topic, f.Subject, f.Reasons[0].Place.Path}
	}), faultFinding)
}

func faultFinding(same []intent.Fault) intent.Finding {
	first := same[0]
	finding := intent.Finding{
		Kind: first.Kind, Severity: intent.Note, Topic: first.Topic,
		Title: first.Title, Detail: first.Detail, Witness: first.Witness, Help: first.Help,
	}
	var reasons []intent.Reason
	for _, fault := range same {
		if !fault.Minor {
			finding.Severity = fault.Kind.Severity()
		}
		for _, reason := range fault.Reasons {
			reasons = xslices.AppendNew(reasons, reason)
		}
	}
	key := func(cause string) intent.Key {
		return intent.NewKey(first.Topic, string(first.Kind), first.Subject, cause)
	}
	for _, reason := range reasons {
		cited := intent.Record{Topic: first.Topic, Place: reason.Place, Layer: reason.Layer}
		finding.Places = append(finding.Places, intent.Citation{Record: cited, Note: reason.Text, Remedy: reason.Remedy})
		if reason.Cause != "" {
			finding.Keys = append(finding.Keys, key(reason.Cause))
		}
	}
	if finding.Keys == nil {
		finding.Keys = []intent.Key{key("")}
	}
	finding.Keys = xslices.Set(finding.Keys)
	return finding
}
