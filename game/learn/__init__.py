"""The lessons for a new player. The browser plays them by itself: see static/js/learn/."""
