"""The requests that `check` makes."""
