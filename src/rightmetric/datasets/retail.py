"""A simulated year of purchases at a luxury retailer in Brazil. Every row is invented."""

import numpy as np
import pandas as pd

# State, city, share of purchases, and the first five digits of the lowest and highest postcode.
_PLACES = pd.DataFrame(
    [
        ("SP", "São Paulo", 0.34, 1000, 5999),
        ("SP", "Campinas", 0.06, 13000, 13139),
        ("RJ", "Rio de Janeiro", 0.16, 20000, 23799),
        ("RJ", "Niterói", 0.03, 24000, 24399),
        ("MG", "Belo Horizonte", 0.08, 30000, 31999),
        ("BA", "Salvador", 0.04, 40000, 42499),
        ("PE", "Recife", 0.04, 50000, 52999),
        ("CE", "Fortaleza", 0.03, 60000, 60999),
        ("AM", "Manaus", 0.02, 69000, 69099),
        ("DF", "Brasília", 0.08, 70000, 72799),
        ("PR", "Curitiba", 0.06, 80000, 82999),
        ("RS", "Porto Alegre", 0.06, 90000, 91999),
    ],
    columns=["state", "city", "share", "lowest", "highest"],
)
_GAPS = {
    "customer_age": 0.01,
    "instalments": 0.02,
    "distance_km": 0.03,
    "checkout_seconds": 0.04,
    "credit_score": 0.06,
    "monthly_income": 0.08,
}


def retail_year(random_state: int = 0, true_probability: bool = False) -> pd.DataFrame:
    """Return a simulated year of purchases, about 400 a day, of which about 1% are `fraud`.

    Parameters
    ----------
    random_state : int
        The seed. Each gives another year of the same shop.
    true_probability : bool
        Add a column of that name: the chance with which each label was drawn. No model can beat
        it except by luck, and none should be given it as a feature.

    Examples
    --------
    >>> year = rm.datasets.retail_year()
    >>> round(float(year["fraud"].mean()), 2)
    0.01
    """
    rng = np.random.default_rng(random_state)
    year = _purchases(rng, _timestamps(rng))
    probability = 1 / (1 + np.exp(-_log_odds(year)))
    year["fraud"] = (rng.random(len(year)) < probability).astype("int64")
    for column, share in _GAPS.items():
        year[column] = year[column].where(rng.random(len(year)) >= share)
    return year.assign(true_probability=probability) if true_probability else year


def _timestamps(rng: np.random.Generator) -> pd.DatetimeIndex:
    days = pd.date_range("2019-01-01", "2019-12-31", unit="s")
    busy = np.where(days.day_of_week >= 4, 1.15, 0.9) * np.where(days.month >= 11, 1.25, 1)
    day = np.repeat(days.to_numpy(), rng.poisson(375 * busy))
    seconds = (rng.normal(15.5, 4.8, len(day)) % 24 * 3600).astype("timedelta64[s]")
    return pd.DatetimeIndex(np.sort(day + seconds))


def _purchases(rng: np.random.Generator, times: pd.DatetimeIndex) -> pd.DataFrame:
    n = len(times)
    wealth = rng.normal(size=n)
    account_days = np.floor(rng.gamma(0.9, 700, n))
    new_device = rng.random(n) < np.where(account_days < 30, 0.6, 0.1)
    place = _PLACES.iloc[rng.choice(len(_PLACES), n, p=_PLACES["share"])].reset_index(drop=True)
    prefix = rng.integers(place["lowest"], place["highest"], endpoint=True)
    return pd.DataFrame(
        {
            "timestamp": times,
            "month": (times.year * 100 + times.month).astype("int64"),
            "amount": np.exp(7.1 + 0.5 * wealth + rng.normal(0, 0.95, n)).round(2),
            "items": 1 + rng.poisson(0.7, n),
            "instalments": rng.choice([1, 2, 3, 6, 10], n, p=[0.45, 0.1, 0.15, 0.15, 0.15]),
            "customer_age": (18 + rng.gamma(4, 6, n)).clip(max=95).round(),
            "monthly_income": np.exp(9.5 + 0.6 * wealth + rng.normal(0, 0.3, n)).round(-2),
            "credit_score": (680 + 40 * wealth + rng.normal(0, 90, n)).clip(0, 1000).round(),
            "account_days": account_days.astype("int64"),
            "past_purchases": rng.poisson(account_days / 150 * rng.gamma(2, 0.5, n)),
            "failed_payments": rng.negative_binomial(0.3, 0.65, n),
            "new_device": new_device.astype("int64"),
            "distance_km": np.exp(rng.normal(1.8, 1.6, n)).clip(max=4000).round(1),
            "checkout_seconds": np.exp(rng.normal(5.2, 0.7, n)).round(),
            "state": place["state"],
            "city": place["city"],
            "postcode": prefix * 1000 + rng.integers(0, 1000, n),
        }
    )


def _log_odds(year: pd.DataFrame) -> pd.Series:
    """Say how fraud works in this shop. Age and place play no part."""
    time = year["timestamp"].dt
    new_device = year["new_device"] == 1
    steady = (
        0.35 * (np.log(year["amount"]) - 7.1)
        + 0.25 * year["items"]
        - 0.005 * (year["credit_score"] - 680)
        - 0.55 * np.log1p(year["past_purchases"])
        + 0.8 * year["failed_payments"].clip(upper=4)
        + 0.9 * new_device
        + 0.3 * np.log1p(year["distance_km"])
        - 0.7 * (np.log(year["checkout_seconds"]) - 5.2)
    )
    patterns = (
        1.3 * (time.hour < 5)
        + 1.8 * ((year["account_days"] < 30) & (year["amount"] > 2500))
        + 1.8 * (new_device & (year["distance_km"] > 50))
        + 2.2 * ((year["amount"] < 300) & (year["failed_payments"] > 0))  # trying out stolen cards
    )
    # From October, thieves learn to take over old accounts, which until then looked safe.
    takeover = new_device & (year["account_days"] > 700) & (year["instalments"] == 1)
    drift = 4.0 * takeover * ((time.day_of_year - 273) / 60).clip(0, 1)
    return -6.6 + steady + patterns + drift
