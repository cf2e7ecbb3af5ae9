"""How far a metric would move on another test set of the same size."""

from .delongs_test import delong
from .intervals import interval

__all__ = ["delong", "interval"]
