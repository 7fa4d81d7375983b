"""The Python API. `client` and `link` run in the user's script, and the rest in the box's process.

For a test, `virtual` runs both halves in one process.
"""
