"""From an instruction to checked proposals: router, context, prompts, engines and validator."""
