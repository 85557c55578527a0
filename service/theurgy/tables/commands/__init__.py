"""One function for each kind of write request, on top of the repository."""
