"""The printable sheets and cards. Never imported by a game."""

from companion.setup.kit.pdf import kit_pdf, write_kit

__all__ = ["kit_pdf", "write_kit"]
