package checks

import "fmt"

// A Pass is one rule at work on one subject: a View, and a way to report.
type Pass struct {
	View
	rule    *Rule
	unit    unit
	outcome *outcome
}

// OfCheckout returns a pass for those findings of a rule that are about this checkout, where not all of them are.
func (p *Pass) OfCheckout() *Pass {
	pass, rule := *p, *p.rule
	rule.OfCheckout = true
	pass.rule = &rule
	return &pass
}

// Reportf reports a finding on a line of the subject, or on all of it with line 0.
func (p *Pass) Reportf(line int, format string, args ...any) Report {
	return p.ReportAt(p.unit.path, line, format, args...)
}

// ReportAt reports a finding in any file, given from the root.
func (p *Pass) ReportAt(file string, line int, format string, args ...any) Report {
	finding := &Finding{
		Code:     p.rule.Code,
		Severity: p.rule.Severity,
		Source:   p.world.source.Name,
		Root:     p.Dir(),
		File:     file,
		Line:     line,
		Message:  fmt.Sprintf(format, args...),
		rule:     p.rule,
		unit:     p.unit,
	}
	if document := p.Document(file); document != nil {
		finding.ArtifactID = document.Head().ID
	}
	p.outcome.findings = append(p.outcome.findings, finding)
	return Report{finding}
}

// Propose offers a status change.
func (p *Pass) Propose(proposal Proposal) {
	proposal.unit = p.unit
	p.outcome.proposals = append(p.outcome.proposals, &proposal)
}

// A Report adds detail to the finding that was just reported.
type Report struct {
	finding *Finding
}

// About names what is at fault. A rule that can report twice in a file must
// give it, and it must not hold a line number.
func (r Report) About(subject string) Report {
	r.finding.Subject = subject
	return r
}

// As gives the finding another severity than its rule's.
func (r Report) As(severity Severity) Report {
	r.finding.Severity = severity
	return r
}

// Coded gives the finding another code than its rule's, as extensions do.
func (r Report) Coded(code string) Report {
	r.finding.Code = code
	return r
}

// In names the artifact, where that is not the whole file.
func (r Report) In(artifactID string) Report {
	r.finding.ArtifactID = artifactID
	return r
}

// Remedy gives the function that works out the hint and the fix. Searches for
// candidates belong in there, with the View that it is given: it runs on demand,
// and what it reads does not tie the rule to those files.
func (r Report) Remedy(remedy func(view View) Remedy) Report {
	r.finding.remedy = remedy
	return r
}

// Hint replaces the rule's general advice.
func (r Report) Hint(format string, args ...any) Report {
	return r.amend(func(remedy *Remedy) { remedy.Hint = fmt.Sprintf(format, args...) })
}

// Fix offers a repair that needs no search.
func (r Report) Fix(fix Fix) Report {
	return r.amend(func(remedy *Remedy) { remedy.Fix = &fix })
}

func (r Report) amend(change func(*Remedy)) Report {
	earlier := r.finding.remedy
	return r.Remedy(func(view View) Remedy {
		var remedy Remedy
		if earlier != nil {
			remedy = earlier(view)
		}
		change(&remedy)
		return remedy
	})
}
