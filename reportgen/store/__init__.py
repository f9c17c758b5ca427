"""What is kept on disk: the output folder and the history."""
