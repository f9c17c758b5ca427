"""Everything that the documents show: frozen, aggregated, and the content of results.json."""

from reportgen.results.whole import Results

__all__ = ["Results"]
