"""Fitted or supplied, a model ends as scores."""
