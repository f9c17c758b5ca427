title: Annex
see: "In the annex: {titles:4 quoted}."

# The analyses add their own conventions to these.
conventions: Conventions
intervals: A range in brackets, or beneath a figure, is its 95% confidence interval.
design_effect: >-
  Variances allow for sampling weights and for repeated observations of a borrower. Rates and tests use the
  effective sample size, and coefficients have robust (sandwich) standard errors.

record.title: Run record
record.note: results.json holds the config and every figure, unrounded. It is issued with this report, as is metrics.csv.
record.item: Item
record.value: Value
record.file: "{rows:rows}; SHA-256 {sha256}"
record.counted: "{rows:rows} in {engine}. {queries} queries returned {counts_returned:counts}, with SHA-256 {sha256}"
record.fetched: "{rows:rows} in {engine}. {queries} queries returned {counts_returned:counts} and {rows_fetched:rows}, with SHA-256 {sha256}"
record.sql: SQL
record.seed: Seed of the split
record.software: Software

labels.title: Names in the data
labels.note: The config and metrics.csv use these names.
labels.label: In this report
labels.kind: Kind
labels.name: Name
labels.dataset: Dataset
labels.column: Column
labels.level: Value of {column:column}

definitions.title: Definitions
definitions.figure: Figure
definitions.meaning: Meaning
