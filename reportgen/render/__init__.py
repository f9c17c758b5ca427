"""Turning a document and its results into files."""
