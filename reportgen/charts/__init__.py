"""Drawing finished numbers. `shapes` describes a chart; `drawing` draws it."""
