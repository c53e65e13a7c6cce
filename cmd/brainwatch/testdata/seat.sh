#!/bin/sh
# Canned seats for the review loop: quality finds one defect, which is approved, fixed and closed. Its first result is malformed.
set -eu
stage=$1 refusal=$2 brief=$(cat)
say() { printf '%s' "$brief" | jq --arg head "$(git rev-parse HEAD)" "{by: \"canned\", report: \"Done.\", snapshotSha} + $1"; }
commit() { echo "$1" >wait.txt && git add wait.txt && git commit --quiet -m "$1"; }
wrote='startSha: .snapshotSha, snapshotSha: $head, clean: true, proofPassed: true, proof: "ok"'

case $stage in
implement) commit flawed && say "{$wrote}" ;;
fix) commit sound && say "{$wrote, dispositions: [.approved[] | {key, disposition: \"fixed\", evidence: \"wait.txt\"}]}" ;;
quality)
	case $(cat wait.txt):$refusal in
	sound:*) say '{findings: []}' ;;
	*/findings/0/severity*) say '{findings: [{file: "wait.txt", severity: "must-fix", claim: "It is flawed."}]}' ;;
	*) say '{findings: [{file: "wait.txt", severity: "dire", claim: "It is flawed."}]}' ;;
	esac
	;;
roast) say '{findings: []}' ;;
verify)
	say '{closures: [.pending[] | {key: (.key? // .), verdict: "closed", evidence: "It is sound."}],
		decisions: [.owed[] | {sources: [.id], action: "approve-fix", severity, evidence: "It says so.", correction: "Make it sound.",
			constraints: "Only wait.txt.", acceptance: "It says sound.", authority: [{source: "wait.txt", quote: "flawed"}]}]}'
	;;
*) say '{findings: [], verdicts: [{criterion: 1, verdict: "PASS", receipts: ["wait.txt:1"]}]}' ;;
esac
