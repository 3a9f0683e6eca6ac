"""Follows secrets through a kernel's instructions. analysis.py is the entry point."""


class Refusal(Exception):
    """The code may leak a secret, breaks its contract, or cannot be followed."""
