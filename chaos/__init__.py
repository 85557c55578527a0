"""`make chaos`: bots play while processes and connections fail, and then all is checked."""
