import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rightmetric as rm

Y, S = [1, 1, 1, 0], [0.9, 0.8, 0.2, 0.1]
TIMES = pd.Series(
    pd.to_datetime(["2019-01-01 09:00", "2019-01-01 23:30"] + ["2019-01-02 00:10"] * 2)
)


@pytest.mark.parametrize(
    "period",
    [
        TIMES,
        TIMES.to_numpy(),
        TIMES.tolist(),
        TIMES.dt.date,
        TIMES.astype(str),
        TIMES.astype("category"),
        TIMES.dt.tz_localize("America/Sao_Paulo"),
        TIMES.dt.to_period("D"),
        TIMES - pd.Timestamp("2019-01-01"),
        pl.from_pandas(TIMES),
        pl.from_pandas(TIMES).dt.replace_time_zone("America/Sao_Paulo"),
        TIMES.astype("timestamp[us][pyarrow]"),
        ["2019-01-01 09:00:00-05", "2019-01-01 23:30:00-04"] + ["2019-01-02 00:10:00Z"] * 2,
        ["a", "a", "b", "b"],
        [20190101, 20190101, 20190102, 20190102],
        [2019010109, 2019010109, 2019010200, 2019010200],
        [1546300800, 1546300800, 1546387200, 1546387200],  # Unix times, but of whole days
        [1.0, 1.0, 2.0, 2.0],
    ],
)
def test_a_time_of_day_does_not_make_its_own_day(period):
    desk = rm.review_desk(Y, S, capacity=1, period=period)
    assert desk.to_numpy().tolist() == [[1, 1, 1], [1, 1, 0]]


@pytest.mark.parametrize(("freq", "periods"), [("h", 3), ("8h", 3), ("24h", 2), ("W", 1), ("M", 1)])
def test_freq_groups_timestamps(freq, periods):
    assert len(rm.review_desk(Y, S, period=TIMES, freq=freq)) == periods


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"period": TIMES.where([True, False, True, True])}, "period has missing"),
        ({"period": TIMES.dt.strftime("%d/%m/%Y %H:%M")}, "to_datetime"),
        ({"period": [1546333200, 1546385400, 1546387800, 1546387801]}, "Unix times"),
        ({"period": 1546333200_000 + np.arange(4)}, "Unix times"),
        ({"period": [0.4, 0.9, 1.1, 1.2]}, "fractions"),
        ({"period": TIMES, "freq": "2W"}, "freq"),
    ],
)
def test_unclear_periods_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        rm.review_desk(Y, S, **options)


LOCAL = TIMES.dt.tz_localize("America/Sao_Paulo")


@pytest.mark.parametrize(
    "period",
    [
        TIMES.dt.strftime("%Y%m%dT%H%M%S"),
        TIMES.dt.strftime("%Y/%m/%d"),
        np.array(TIMES.astype(str).tolist(), dtype=bytes),
        (TIMES - pd.Timestamp("2019")).astype("duration[s][pyarrow]"),
        pa.array(LOCAL),
        pa.chunked_array([pa.array(LOCAL)]),
        pl.DataFrame({"when": LOCAL}),
        pa.table({"when": LOCAL}),
        ["2019/01/01 AM"] * 2 + ["2019/01/01 PM"] * 2,
        np.float16([1, 1, 2, 2]),
        np.array([1, 1, 2, 2], dtype=">i4"),
    ],
)
def test_rarer_ways_to_store_a_time_give_the_same_days(period):
    assert rm.review_desk(Y, S, 10, period)["reviewed"].tolist() == [2, 2]


def test_freq_is_never_ignored():
    assert len(rm.review_desk(Y, S, period=TIMES.dt.to_period("h"))) == 3
    assert len(rm.review_desk(Y, S, period=TIMES.dt.to_period("h"), freq="M")) == 1
    with pytest.raises(ValueError, match="freq='W' groups timestamps, but period holds labels"):
        rm.review_desk(Y, S, period=[1, 1, 2, 2], freq="W")
    with pytest.raises(ValueError, match="cannot all be read in one way"):
        rm.review_desk(Y, S, period=TIMES.dt.strftime("%d/%m/%Y %Hh%M"))


def test_a_huge_weight_does_not_disturb_later_periods():
    y, s, days = [1, 1, 1, 1, 0], [0.5, 0.9, 0.8, 0.7, 0.6], [1, 2, 2, 2, 2]
    desk = rm.review_desk(y, s, 2, days, sample_weight=[1e17, 1, 1, 1, 1])
    assert desk["caught"].tolist() == pytest.approx([2, 2])
