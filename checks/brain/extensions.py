"""Runs a brain's extension scripts. Reads one JSON request; writes one JSON line for each script."""
import importlib.util
import inspect
import json
import os
import sys
import traceback
from pathlib import Path


class Artifact:
    def __init__(self, brain, fields):
        self.__dict__.update(fields)
        self.path = brain / self.rel_path

    @property
    def body(self):
        try:
            lines = self.path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        except OSError:
            return ""
        return "\n".join(lines[self.body_line - 1:]) if self.body_line else ""


def member(finding, name):
    return finding.get(name) if isinstance(finding, dict) else getattr(finding, name, None)


def plain(finding):
    for name in ("code", "message"):
        if not member(finding, name):
            raise ValueError(f"a finding has no {name}: {finding!r}")
    fields = {name: str(member(finding, name) or "") for name in ("code", "file", "message", "artifact_id", "severity")}
    return {**fields, "line": int(member(finding, "line") or 0)}


def run(script, brain, artifacts):
    spec = importlib.util.spec_from_file_location("extension_" + script.stem, script)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    appended = []
    arguments = [brain, artifacts, appended][:max(2, len(inspect.signature(module.check).parameters))]
    returned = module.check(*arguments)
    return [plain(finding) for finding in [*appended, *(returned if returned and returned is not appended else [])]]


def failure(error, script):
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(script)]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return {"error": f"{type(error).__name__}: {error}", "line": line or 0}


def main():
    request = json.loads(sys.stdin.buffer.read())
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a script prints must not mix with the answers
    brain = Path(request["brain"])
    artifacts = [Artifact(brain, fields) for fields in request["artifacts"]]
    for name in request["scripts"]:
        try:
            answer = {"findings": run(brain / name, brain, list(artifacts))}
        except BaseException as error:
            answer = failure(error, brain / name)
        print(json.dumps(answer), file=answers, flush=True)


main()
