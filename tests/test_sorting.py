"""The sort keeps each row's number in a value's last bits, so it is tried where those matter."""

import numpy as np
import pytest

from rightmetric import sorting

rng = np.random.default_rng(0)
SOURCES = {
    "a last bit apart": lambda rows: 1 + rng.integers(50, size=rows) * 2.0**-52,
    "the same, of either sign": lambda rows: (
        rng.choice([-1, 1], rows) * (1 + rng.integers(50, size=rows) * 2.0**-52)
    ),
    "zeros and extremes": lambda rows: rng.choice(
        [0.0, -0.0, 5e-324, -5e-324, 1e308, -1e308, np.inf, -np.inf], rows
    ),
    "integers that no float can hold": lambda rows: 2**60 + rng.integers(-99, 99, rows),
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("rows", [1, 2, 64, 1000, 2 * sorting.LONG])
def test_values_come_back_in_order_with_their_own_rows(source, rows):
    values = SOURCES[source](rows)
    given, marked = values.copy(), rng.random(rows) < 0.6
    for among, chosen in ((None, np.arange(rows)), (marked, marked.nonzero()[0])):
        ordered, found = sorting.sort_with_rows(values, among)
        assert np.array_equal(ordered, np.sort(given[chosen]))
        assert np.array_equal(ordered, given[found]) and np.array_equal(np.sort(found), chosen)
    assert np.array_equal(values, given)


@pytest.mark.parametrize("rate", [0, 0.1, 0.5, 0.9, 1])
def test_each_class_gets_its_own_values(rate):
    truth, values = rng.random(200) < rate, np.arange(200.0)
    positives, negatives = sorting.by_class(truth, values)
    assert sorted(positives) == list(values[truth]) and sorted(negatives) == list(values[~truth])
