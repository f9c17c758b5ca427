"""From Results to a document. Nothing here sees a row or computes a statistic."""
