// Package hook answers a coding agent's client after an edit: it reads the client's message, asks the workspace what
// the edit did, and replies in that client's shape. It writes no file, and no fault leaves it except as text.
package hook

import (
	"io"

	"brainwatch/checks/workspace"
	"brainwatch/internal/clients"
	"brainwatch/views"
)

// Answer reads a client's message and writes the reply, or nothing when there is nothing to say.
// The options are asked for only after an edit, and their error is the reply.
func Answer(in io.Reader, out io.Writer, options func() (workspace.Options, error)) {
	input, _ := io.ReadAll(in) // a message that was cut off does not parse
	edit, ok := parseEdit(input)
	if !ok {
		return
	}
	text, err := edit.judge(options)
	if err != nil {
		text = views.HookFault(err)
	}
	if text != "" {
		edit.send(out, text)
	}
}

func (e edit) judge(getOptions func() (workspace.Options, error)) (string, error) {
	options, err := getOptions()
	if err != nil {
		return "", err
	}
	cwd, files := e.place(options.Dir)
	options.Dir = cwd
	effects, err := workspace.JudgeEdit(options, files)
	if err != nil {
		return "", err
	}
	return views.HookText(effects, cwd), nil
}

type nestedReply struct {
	Output struct {
		Event string `json:"hookEventName"`
		Text  string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

type flatReply struct {
	Text string `json:"additional_context"`
}

// send drops its error, since a client that has stopped listening cannot be told.
func (e edit) send(out io.Writer, text string) {
	if e.reply == clients.FlatReply {
		_ = views.JSON(out, flatReply{text})
		return
	}
	var reply nestedReply
	reply.Output.Event, reply.Output.Text = e.event, text
	_ = views.JSON(out, reply)
}
