"""What rounds add up to: matches, tournaments, the history and the leaderboard."""
