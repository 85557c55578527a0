"""The GM's last word: changes outside the rules, each logged with old and new values."""
