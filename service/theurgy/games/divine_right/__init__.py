"""Divine Right, a story game by Zak Arntson. Rule ids are those of docs/divine-right.md."""
