"""Every metric by name: what it is for, which way is better, and what it needs."""

from .metrics import METRICS, PURPOSES, Metric, find

__all__ = ["METRICS", "PURPOSES", "Metric", "find"]
