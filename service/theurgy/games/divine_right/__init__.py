"""Divine Right, a story game by Zak Arntson. Rule ids are those of docs/games/divine-right.md."""
