"""What every route shares: identity, errors, rendering, caching and headers."""
