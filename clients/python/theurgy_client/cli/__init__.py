"""The `theurgy-client` command."""
