"""Evaluate a table where it is, in PostgreSQL, DuckDB or Spark, by asking the engine for counts.

Queries are built with Ibis, so this package is imported only when a dataset is in an engine. A run
sends these queries, in this order:

- `frequency_table`: one GROUP BY that reduces the table to a frequency table. Filters, outcomes and
  strata are worked out on that, in Python.
- `snapshots`: before that count, each account's next default, if outcomes are built from snapshots.
- `ids`: a check for repeated IDs. If counts are not enough, `reading` fetches the rows instead.
- `tallies`: the negatives and positives at each score, by model and segment.
- `pairs` and `swaps`: the sums that compare a challenger with the first model.
- `features`: the negatives and positives in each bin of each monitored feature.
- `moves`: the cases by their grades at the start and at the end of the window.
- `borrower_queries`: the sums by borrower that variances need, if IDs repeat.

The other modules open the table, build the parts of those queries, and run them.
"""
