"""The one place where input is checked. What passes becomes a `Sample`."""

from .columns import Array, BadValue, Column
from .reading import read_samples
from .sample import Sample

__all__ = ["Array", "BadValue", "Column", "Sample", "read_samples"]
