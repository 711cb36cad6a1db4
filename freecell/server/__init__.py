"""Runs the site: gunicorn, static files, logs, the proxy in front and the database's tables."""
