"""Whole tables: export, import, transcript, backup and the consistency check."""
