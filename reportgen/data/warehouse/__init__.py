"""Tables that stay in an engine. Imported only when a config names one."""
