"""What the GM runs: game sessions, Defining Moments, payouts and corrections."""
