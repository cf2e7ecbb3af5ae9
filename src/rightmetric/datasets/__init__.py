"""The book's data. Every loader works offline, from any folder, and returns a fresh DataFrame.

Each data set has a card, with its source, licence and columns, in `data/`.
"""

from .loaders import card_fraud, example_file, houses, iris, loans, shop_years
from .retail import retail_year

__all__ = ["card_fraud", "example_file", "houses", "iris", "loans", "retail_year", "shop_years"]
