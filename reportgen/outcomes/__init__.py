"""The kinds of outcome. Each is the module or package of its name, which defines `KIND`."""

# A config has the first kind that describes its `target`.
OUTCOME_KINDS = (
    "lgd",
    "ccf",
    "ead",
    "amount",
    "multiclass",
    "time_to_default",
    "binary",
)
