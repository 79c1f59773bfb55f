"""Sign-in records, stored grants and erasure."""
