"""The HTML pages. They only read: forms post to the API. Every module exports a `router`."""
