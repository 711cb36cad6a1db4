"""An operator's chores: backups, and forgetting the players who have left."""
