"""The site's settings and addresses, and where they come from."""
