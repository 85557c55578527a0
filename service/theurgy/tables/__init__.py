"""What every table does, whichever game it plays."""
