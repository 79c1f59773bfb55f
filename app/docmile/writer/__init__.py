"""Journalled, exactly-once writes, their history and their undo. It words nothing."""
