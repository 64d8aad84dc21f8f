"""The Your Turn server: every bit of I/O around the engine."""
