"""What the site needs to be installed, and to be played with no connection."""
