"""Drawing finished numbers. `shapes` describes a chart; only `drawing` imports matplotlib."""
