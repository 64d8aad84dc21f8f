"""A table and its round: seating, starting, moving, timers and ending."""
