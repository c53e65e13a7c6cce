package lsp

import (
	"errors"
	"strings"

	"go.lsp.dev/protocol"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s *server) offerRename(offered *protocol.ServerCapabilities) methods {
	offered.RenameProvider = protocol.Boolean(true)
	if enabled(orZero(s.capabilities.TextDocument.Rename).PrepareSupport) {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return methods{
		protocol.MethodTextDocumentPrepareRename: request((*server).prepareRename),
		protocol.MethodTextDocumentRename:        request((*server).rename),
	}
}

// prepareRename offers the name that `move` replaces, which is not always the text at the cursor.
func (s *server) prepareRename(params *protocol.PrepareRenameParams) (*protocol.PrepareRenamePlaceholder, error) {
	name, found := s.nameAt(params.TextDocumentPositionParams)
	if !found {
		return nil, nil
	}
	_, present, err := s.renamable(name)
	if err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: s.locationOf(name.Stretch).Range, Placeholder: present}, nil
}

// rename takes what `move` takes: a new id or, with a slash, a path from the workspace.
func (s *server) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	name, found := s.nameAt(params.TextDocumentPositionParams)
	if !found {
		return nil, errors.New("put the cursor on an id, a link, an annotation or a title to rename it")
	}
	artifact, present, err := s.renamable(name)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(params.NewName) == present {
		return &protocol.WorkspaceEdit{}, nil
	}
	plan, err := s.workspace.Preview(workspace.Move(artifact.Ref, params.NewName))
	if err != nil {
		return nil, errors.New(views.CleanLines(err.Error()))
	}
	edit, err := s.workspaceEdit(plan.Change)
	if err != nil {
		return nil, err
	}
	for _, remark := range plan.Remarks {
		s.tell(protocol.MessageTypeWarning, views.Clean(remark))
	}
	return edit, nil
}

// renamable returns the artifact that a name stands for, and what it is called at present.
func (s *server) renamable(name workspace.Name) (artifact checks.Artifact, present string, err error) {
	artifact, found := s.state.ArtifactFor(name.Target)
	if !found {
		return artifact, "", errors.New("this names no artifact, so it cannot be renamed")
	}
	present, err = s.state.MovableName(artifact)
	return artifact, present, err
}
