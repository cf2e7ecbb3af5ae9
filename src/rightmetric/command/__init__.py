"""The `rightmetric` command. It finds the columns in a file, and leaves their checks to `compare`.

Nothing is imported here, so that `--help` answers at once.
"""
