"""The loss given default: the share of the exposure at default that is never recovered."""

from reportgen.outcomes.amount import amount_kind

KIND = amount_kind("lgd")
