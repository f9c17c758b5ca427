"""The exposure at default, in money."""

from reportgen.outcomes.amount import amount_kind

KIND = amount_kind("ead")
