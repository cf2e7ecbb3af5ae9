"""Read a table from a CSV, Excel or Parquet file, as people really save them."""

from .table import FileTable, read_table

__all__ = ["FileTable", "read_table"]
