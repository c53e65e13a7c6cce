package contracts

import (
	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/front"
)

// recordFields gives a record's fields by their labels, as written.
func recordFields(view checks.View, artifact checks.Artifact) []front.Value {
	file, found := checks.Get[*contracts.File](view, artifact.Path)
	if !found || file.Contract == nil {
		return nil
	}
	var values []front.Value
	for _, record := range file.Contract.Records {
		if record.Line != artifact.Line {
			continue
		}
		for _, field := range record.Fields {
			values = append(values,
				front.Value{Key: field.Label, Text: field.Value, Line: field.Line, Kind: front.Scalar})
		}
	}
	return values
}
