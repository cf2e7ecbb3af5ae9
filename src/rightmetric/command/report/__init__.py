"""A comparison as one self-contained HTML page, for a reader who will not see the code."""

from .page import page

__all__ = ["page"]
