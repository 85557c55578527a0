"""The `theurgy` command and its subcommands."""
