"""Processes: gunicorn, the supervisor, the local Redis and start-up checks."""
