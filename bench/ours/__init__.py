"""Theurgy's side: its server, its tables and its clients."""
