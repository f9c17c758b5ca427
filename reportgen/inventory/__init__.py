"""The inventory: a row for each model, made from finished runs without their data."""
