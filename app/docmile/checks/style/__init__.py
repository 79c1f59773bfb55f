"""The house style: accepted, preferred and banned terms."""
