"""One page that shows what a replay believed at each event, and why."""
