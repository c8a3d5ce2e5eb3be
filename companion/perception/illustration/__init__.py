"""Reads the house on an illustrated card."""

from companion.perception.illustration.reader import Proposal, read_illustration

__all__ = ["Proposal", "read_illustration"]
