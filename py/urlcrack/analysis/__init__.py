"""From one link to its report: hops, values, guesses, secrets and findings."""
