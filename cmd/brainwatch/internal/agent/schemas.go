package agent

import (
	"context"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/checks/instructions"
	"brainwatch/checks/workspace"
	"brainwatch/model/vault"
	"brainwatch/views"
)

// enums lists the values of the arguments that have a fixed set, by tool.
func enums() map[string]map[string][]any {
	directions := []any{"outgoing", "incoming", "both"}
	return map[string]map[string][]any{
		"check": {"source": values(workspace.SourceNames())},
		"threads": {
			"status":   {"active", "in-review", "parked", "archived"},
			"maturity": {"exploring", "refining", "locking"},
		},
		"instructions_for": {"agent": values(instructions.AgentNames())},
		"edges":            {"direction": directions},
		"vault_edges":      {"direction": directions, "kind": values(vault.EdgeKinds)},
		"vault_search":     {"type": values(vault.Types)},
	}
}

func values[S ~string](names []S) []any {
	return views.Each(names, func(name S) any { return string(name) })
}

// listPortableSchemas lists the tools with schemas that every model provider takes. Calls are
// still validated by the derived ones, so that a client may send null or "" for what it leaves out.
func listPortableSchemas(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if listed, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			listed.Tools = views.Each(listed.Tools, portableTool)
		}
		return result, err
	}
}

func portableTool(tool *mcp.Tool) *mcp.Tool {
	schema := tool.InputSchema.(*jsonschema.Schema).CloneSchemas()
	makePortable(schema)
	for argument, enum := range enums()[tool.Name] {
		schema.Properties[argument].Enum = enum
	}
	portable := *tool
	portable.InputSchema = schema
	return &portable
}

// makePortable gives each value one type, and each object its properties. Some providers refuse all tools otherwise.
func makePortable(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if i := slices.IndexFunc(schema.Types, func(name string) bool { return name != "null" }); i >= 0 {
		schema.Type, schema.Types = schema.Types[i], nil
	}
	if schema.Type == "object" && schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, property := range schema.Properties {
		makePortable(property)
	}
	makePortable(schema.Items)
	makePortable(schema.AdditionalProperties)
}
