"""`reportgen init`: a first config, proposed from the data."""
