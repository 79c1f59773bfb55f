"""Passages, their ranking, answers by quotation, and summaries. Pure."""
