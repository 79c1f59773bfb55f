"""Builds the splices that make one text into another."""
