"""The choice of a champion: `compare` on a table of predictions, and `scorer` in a search.

Nothing is imported here, so that a comparison does not wait for scikit-learn to load.
"""
