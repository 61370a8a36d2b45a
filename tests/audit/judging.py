from byline.audit.auditor import Evidence
from tests.fakes.checker import scripted_auditor


def findings(claim, source, **about):
    """What the rules alone object to: the scripted checker supports everything."""
    return scripted_auditor().check_claim(claim, [Evidence(source, **about)]).findings


def checks(claim, source, **about):
    return {finding.check for finding in findings(claim, source, **about)}
