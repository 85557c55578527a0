"""The write path: the repository, its cache, group commit and idempotency receipts."""
