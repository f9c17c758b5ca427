"""Whether the rule for outliers decides the t-test, and how the fully drawn accounts fared."""

from collections.abc import Iterator

from reportgen.analyses.conversion.result import Conversion, ConversionResult
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_SHORTFALL, below
from reportgen.document.view import View
from reportgen.results.figures import message
from reportgen.results.findings import Finding

EAD_KEYS = [f"fully_drawn_{key}" for key in ("mean_estimated", "mean_realised", "bias", "t_test_p")]


def conversion_of(view: View) -> Conversion:
    return view.own(view.results.of(ConversionResult).samples)


def find(view: View) -> Iterator[Finding]:
    yield _rule(view)
    if view.find("fully_drawn_n"):
        yield _fully_drawn(view)


def _rule(view: View) -> Finding:
    own, *others = conversion_of(view).rules
    if own.is_too_low is None:
        return view.finding("ccf_rules_not_tested", "detail", message("conversion.not_tested"))
    if not (turned := [each for each in others if each.is_too_low is (not own.is_too_low)]):
        return view.finding("ccf_rules_agree", "detail", message("conversion.agree"))
    code = "conversion.turned.pass" if own.is_too_low else "conversion.turned.fail"
    sentence = message(code, own=own.rule, other=turned[0].rule)
    # A pass that another rule would overturn is put in doubt if that rule's own test is clear.
    tests = (view.figure("rule_t_test_p", label=each.label) for each in turned)
    is_doubtful = any(below(p, CONCERN_LEVEL) for p in tests)
    return view.finding("ccf_rule_decides", "caution" if is_doubtful else "notice", sentence)


def _fully_drawn(view: View) -> Finding:
    size = view.value("fully_drawn_n")
    estimated, realised, bias, p = map(view.figure, EAD_KEYS)
    if p.value is None:
        sentence = message("conversion.ead.not_tested", reason=p.reason)
        return view.finding("fully_drawn_not_tested", "detail", sentence)
    given = {"size": size, "realised": realised, "estimated": estimated, "p": p}
    if not below(p):
        sentence = message("conversion.ead.not_too_low", **given)
        return view.finding("fully_drawn_ead_not_too_low", "detail", sentence)
    is_material = (bias.value or 0) >= MATERIAL_SHORTFALL * abs(estimated.value or 0)
    is_named = bool(conversion_of(view).ead_column)  # an assumed estimate is not the model's fault
    is_concern = is_named and is_material and below(p, CONCERN_LEVEL)
    said = [message("conversion.ead.too_low", **given)]
    said += [] if is_named else [message("conversion.ead.assumed")]
    return view.finding("fully_drawn_ead_too_low", "concern" if is_concern else "notice", *said)
