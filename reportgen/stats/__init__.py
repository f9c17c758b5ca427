"""Arrays in, numbers out. Nothing here knows of files, configs or reports."""
