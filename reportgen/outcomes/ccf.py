"""The credit conversion factor: the share of the undrawn amount that is drawn by default."""

from reportgen.outcomes.amount import amount_kind

KIND = amount_kind("ccf")
