package lsp

import (
	"encoding/json"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"brainwatch/checks"
	"brainwatch/views"
)

// chooseCommand carries out the choice whose ticket is its argument.
const chooseCommand = "brainwatch.choose"

func (s *server) offerCodeActions(offered *protocol.ServerCapabilities) methods {
	offered.CodeActionProvider = protocol.Boolean(true)
	if s.takesLiteralActions() {
		kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorRewrite}
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: kinds, ResolveProvider: new(true)}
	}
	offered.ExecuteCommandProvider.Commands = []string{chooseCommand}
	return methods{
		protocol.MethodTextDocumentCodeAction:  request((*server).codeActions),
		protocol.MethodCodeActionResolve:       request((*server).resolveCodeAction),
		protocol.MethodWorkspaceExecuteCommand: request((*server).executeCommand),
	}
}

func (s *server) actionCapabilities() *protocol.CodeActionClientCapabilities {
	return orZero(s.capabilities.TextDocument.CodeAction)
}

// takesLiteralActions is false of an editor that knows only commands.
func (s *server) takesLiteralActions() bool {
	return s.actionCapabilities().CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
}

func (s *server) codeActions(params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	path, ok := s.pathOf(params.TextDocument.URI)
	if !ok {
		return actions, nil
	}
	text := s.textOf(path)
	start, end := text.offset(params.Range.Start), text.offset(params.Range.End)
	first, last := text.lineAt(start), text.lineAt(max(start, end-1))
	lines := string(text.data[text.lineSpan(first).Start:text.lineSpan(last).End])
	// Some editors ask whenever the cursor moves, and only to light a bulb.
	unasked := params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	for _, each := range s.choicesAt(path, first, last) {
		if !isWanted(each.kind, params.Context.Only) || unasked && !each.isAtHand(lines) {
			continue
		}
		if action := s.present(each, unasked); action != nil {
			actions = append(actions, action)
		}
	}
	return actions, nil
}

func isWanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

// present words a choice as the editor can take it, or is nil. One that nobody asked for is previewed only when it
// is chosen, if the editor can wait until then.
func (s *server) present(offered choice, unasked bool) protocol.CommandOrCodeAction {
	can := s.actionCapabilities()
	action := &protocol.CodeAction{Title: offered.Title, Kind: &offered.kind}
	data, _ := json.Marshal(offered.ticket) // it holds only texts and a number
	command := protocol.Command{Title: offered.Title, Command: chooseCommand, Arguments: []protocol.LSPAny{data}}
	var err error
	var warnings []string
	switch {
	case offered.explanation != "":
		action.Command = command
	case unasked && offered.obstacle == nil && slices.Contains(can.ResolveSupport.Properties, "edit"):
		action.Data = data
	default:
		action.Edit, warnings, err = s.editFor(offered)
	}
	if len(warnings) > 0 {
		action.Title += " (" + strings.Join(warnings, "; ") + ")"
	}
	if !s.takesLiteralActions() {
		if err != nil || offered.explanation == "" && !enabled(s.capabilities.Workspace.ApplyEdit) {
			return nil
		}
		command.Title = action.Title
		return &command
	}
	if err != nil {
		if !enabled(can.DisabledSupport) {
			return nil
		}
		action.Disabled.Reason = views.Clean(err.Error())
	}
	if offered.finding != nil {
		action.Diagnostics = s.diagnosticsOf(offered.Path, []checks.Finding{*offered.finding})
		if offered.explanation == "" && err == nil && enabled(can.IsPreferredSupport) {
			action.IsPreferred = new(true)
		}
	}
	return action
}

func (s *server) resolveCodeAction(action *protocol.CodeAction) (*protocol.CodeAction, error) {
	if len(action.Data) == 0 {
		return action, nil
	}
	edit, err := s.choose(action.Data)
	action.Edit = edit
	return action, err
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command != chooseCommand || len(params.Arguments) != 1 {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the only command is %s, with one argument", chooseCommand)
	}
	edit, err := s.choose(params.Arguments[0])
	if edit != nil && enabled(s.capabilities.Workspace.ApplyEdit) {
		s.wire.ask(protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
	}
	return nil, err
}

// choose returns the edit that a ticket stands for, and tells the person what they should hear with it.
func (s *server) choose(data []byte) (*protocol.WorkspaceEdit, error) {
	var wanted ticket
	if err := json.Unmarshal(data, &wanted); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "this is none of brainwatch's actions: %v", err)
	}
	chosen, err := s.redeem(wanted)
	if err != nil {
		return nil, err
	}
	if chosen.explanation != "" {
		s.tell(protocol.MessageTypeInfo, chosen.explanation)
	}
	edit, warnings, err := s.editFor(chosen)
	for _, warning := range warnings {
		s.tell(protocol.MessageTypeWarning, warning)
	}
	return edit, err
}
