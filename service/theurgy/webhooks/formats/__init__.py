"""What is posted, and what a response means, for each kind of receiver."""
