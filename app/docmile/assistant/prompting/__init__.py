"""What a model is shown, and how it is worded."""
