"""The data sets that ship with the book."""

from pathlib import Path

import pandas as pd


def shipped(name: str) -> Path:
    """Return a folder that a wheel carries inside the package, and a checkout at its root."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parents[1] / name


_FOLDER = shipped("data")


def example_file() -> Path:
    """Return the path of a CSV of three models' predictions for real loans, to try things on.

    Examples
    --------
    >>> rm.datasets.example_file().name
    'loan_predictions.csv'
    """
    return _FOLDER / "loan_predictions.csv"


def iris() -> pd.DataFrame:
    """Return 150 iris flowers: four measurements in centimetres, and the `species`.

    Examples
    --------
    >>> rm.datasets.iris().shape
    (150, 5)
    """
    return pd.read_parquet(_FOLDER / "iris.parquet")


def card_fraud() -> pd.DataFrame:
    """Return 284,807 real card transactions over two days. `Class` is 1 for the 492 frauds.

    `Time` is in seconds from the first transaction, so day 1 is `Time < 86_400`.

    Examples
    --------
    >>> int(rm.datasets.card_fraud()["Class"].sum())
    492
    """
    return pd.read_parquet(_FOLDER / "card_fraud.parquet")


def houses() -> pd.DataFrame:
    """Return 1,460 real house sales in Ames, Iowa, some values missing. The target is `SalePrice`.

    Examples
    --------
    >>> rm.datasets.houses().shape
    (1460, 81)
    """
    return pd.read_parquet(_FOLDER / "houses.parquet")


def loans() -> pd.DataFrame:
    """Return 9,857 real Lending Club loans of early 2016. `Class` is "good" or "bad".

    Examples
    --------
    >>> rm.datasets.loans().shape
    (9857, 23)
    """
    return pd.read_parquet(_FOLDER / "loans.parquet")


def shop_years() -> pd.DataFrame:
    """Return the results of chapter 25's five candidates in 40 more simulated years.

    Examples
    --------
    >>> rm.datasets.shop_years().shape
    (200, 17)
    """
    return pd.read_parquet(_FOLDER / "shop_years.parquet")
