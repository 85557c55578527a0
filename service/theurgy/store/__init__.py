"""All that knows Redis: keys, Lua and stored formats."""
