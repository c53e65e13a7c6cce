package layer

import (
	"cmp"

	"brainwatch/checks"
	"brainwatch/model/layer"
)

var declaredSchemas = checks.Rule{
	Code:     "L-26",
	Severity: checks.Error,
	Summary:  "a file of a declared kind breaks its schema",
	Why:      "The tools that read the layer's own kinds refuse such a file, so what it says reaches nobody.",
	Repair:   "Correct the key, or the schema that kinds.yaml names for this kind.",
	Example: checks.Example{
		File:  "runbooks/restart.yaml",
		Wrong: "id: restart\nminutes: soon",
		Right: "id: restart\nminutes: 5",
	},
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		for _, object := range document.Objects {
			for _, problem := range object.Problems {
				subject := problem.Key
				if object.Line > 0 {
					subject = object.Identity + " " + problem.Key
				}
				pass.Reportf(cmp.Or(problem.Line, object.Line, 1), "%s", problem.Message).
					About(subject).In(object.Identity)
			}
		}
	}, layer.Declared),
}

// onDeclarations reports one sort of flaw in kinds.yaml and sources.yaml.
func onDeclarations(hint string, flawsOf func(*layer.Declarations) []layer.Flaw) checks.Check {
	return on(func(pass *checks.Pass, document *layer.Document) {
		for _, flaw := range flawsOf(document.Declarations) {
			pass.Reportf(flaw.Line, "%s", flaw.Message).About(flaw.Subject).Hint("%s", hint)
		}
	}, layer.KindsFile, layer.SourcesFile)
}

// What declared kinds add to L-01, L-04 and L-05.
var (
	declarationsWellFormed = onDeclarations("Correct the line, or the schema that it names.",
		func(d *layer.Declarations) []layer.Flaw { return d.Malformed })
	declaredNamesUnique = checks.Together(
		onDeclarations("Give the kind another name.", func(d *layer.Declarations) []layer.Flaw { return d.Redefined }),
		on(checkIdentities, layer.Declared),
	)
	declaredSchemasExist = onDeclarations("Write the schema there, or correct its name.",
		func(d *layer.Declarations) []layer.Flaw { return d.AbsentSchemas })
)

func checkIdentities(pass *checks.Pass, document *layer.Document) {
	seen := map[string]bool{}
	for _, object := range document.Objects {
		if object.IdentityLine == 0 {
			continue
		}
		first := pass.Lookup(object.Key())[0]
		if first != document.Path || seen[object.Identity] {
			pass.Reportf(object.IdentityLine, "%s is already the identity of a %s in %s",
				object.Identity, object.Kind, first).
				About(object.Identity).In(object.Identity).Hint("Change one of them.")
		}
		seen[object.Identity] = true
	}
}

func declaredArtifacts(view checks.View, document *layer.Document) []checks.Artifact {
	var artifacts []checks.Artifact
	for _, object := range document.Objects {
		artifact := checks.Artifact{
			Ref: view.Ref(document.Path), ID: object.Identity, Type: object.Kind, Status: object.Status,
			Title: object.Title, Tags: object.Tags, Line: object.Line, EndLine: object.EndLine,
		}
		if object.Line > 0 {
			artifact.Anchor = object.Identity
		}
		artifacts = append(artifacts, artifact)
	}
	return artifacts
}

func vetDeclaredPlace(document *layer.Document, file string) error {
	if document.KeepsKindAt(file) {
		return nil
	}
	return checks.Refuse("sources.yaml does not give %s the kind of %s", file, document.Path)
}
