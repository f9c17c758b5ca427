"""The analyses. Each is the package of its name, which defines `ANALYSIS`."""

# In the order of the report's sections.
ANALYSES = (
    "data",
    "models",
    "scorecard",
    "discrimination",
    "classification",
    "lift",
    "cutoffs",
    "calibration",
    "grades",
    "long_run",
    "migration",
    "overrides",
    "strata",
    "stability",
    "periods",
    "loss",
    "roll_rates",
    "vintages",
    "features",
    "challengers",
    "fairness",
    "checks",
    "changes",
)
