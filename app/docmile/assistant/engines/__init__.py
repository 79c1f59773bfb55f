"""The engines that propose answers, findings and changes."""
