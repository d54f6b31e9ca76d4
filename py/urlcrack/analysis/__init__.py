"""From one link to its report: hops, values, leads, secrets and findings."""
