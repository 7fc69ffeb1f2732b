"""The JSON routes under /api. Every module here exports a `router`."""
