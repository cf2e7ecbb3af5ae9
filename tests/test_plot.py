import html

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx

import rightmetric as rm
from rightmetric.explore.slider import Explorer, Mark, Panel

Y, S = [1, 0, 1, 0, 0], [0.9, 0.6, 0.6, 0.3, 0.1]
SCORES = rm.Scores(Y, S)


def drawn(plot, *arguments, **options):
    ax = Figure().subplots()
    assert plot(*arguments, ax=ax, title="A point", **options) is ax
    assert ax.get_xlabel() and "A point" in (ax.get_title(), ax.get_title("left"))
    ax.figure.draw_without_rendering()
    return ax


def test_the_roc_curve_encloses_the_auc():
    fpr, tpr = drawn(rm.plot.roc, SCORES).lines[0].get_data()
    assert np.trapezoid(tpr, fpr) == approx(SCORES.roc_auc())


def test_the_precision_recall_steps_enclose_the_average_precision():
    recall, precision = drawn(rm.plot.precision_recall, SCORES).lines[0].get_path().vertices.T
    assert abs(np.trapezoid(precision, recall)) == approx(SCORES.average_precision())


def test_gains_lift_and_ks_show_their_metrics():
    assert np.interp(0.4, *drawn(rm.plot.gains, SCORES).lines[0].get_data()) == approx(0.75)
    assert np.interp(0.4, *drawn(rm.plot.lift, SCORES).lines[0].get_data()) == approx(
        SCORES.lift(0.4)
    )
    (bar,) = drawn(rm.plot.ks, SCORES).collections[0].get_segments()
    assert np.ptp(bar[:, 1]) == approx(SCORES.ks())


def test_between_two_scores_the_line_shows_what_that_cutoff_does():
    cost = drawn(rm.plot.cost_by_cutoff, SCORES, 1, 5).lines[0]
    recall = drawn(rm.plot.metrics_by_cutoff, SCORES, ["recall"]).lines[0]
    for line, expected in ((cost, SCORES.at(0.7).cost(1, 5)), (recall, SCORES.at(0.7).recall())):
        assert np.interp(0.7, *line.get_path().vertices[::-1].T) == expected


def test_the_confusion_matrix_has_truth_in_rows():
    ax = drawn(rm.plot.confusion_matrix, rm.Confusion(tp=1, fp=2, fn=3, tn=4000))
    cells = {text.get_position(): text.get_text().split()[0] for text in ax.texts}
    assert cells == {(0, 0): "4,000", (1, 0): "2", (0, 1): "3", (1, 1): "1"}


def test_reliability_residuals_and_the_desk():
    line = drawn(rm.plot.reliability, SCORES, 2, "uniform").lines[0]
    assert line.get_xydata().ravel() == approx([0.2, 0, 0.7, 2 / 3])
    dots = drawn(rm.plot.residuals, rm.Errors([5, 1], [3, 2])).collections[0]
    assert dots.get_offsets().tolist() == [[3, 2], [2, -1]]
    desk = drawn(rm.plot.desk_capacity, Y, {"a": S}, [1, 2], amount=[10, 0, 4, 0, 0])
    assert desk.lines[0].get_ydata().tolist() == [10, 12]


def test_intervals_come_from_a_comparison_or_a_dict():
    comparison = rm.compare({"y": Y, "a": S}, "y", ["a"], "estimate")
    ends = comparison.table.loc["a", ["low", "high"]].tolist()
    for results in (comparison, {"a": rm.Interval(0.1, *ends)}):
        (bar,) = drawn(rm.plot.intervals, results).collections[0].get_segments()
        assert bar[:, 0].tolist() == ends


@pytest.mark.parametrize("name", [r"$\nonsense$", "_private"])
def test_a_models_name_stays_text(name):
    assert len(drawn(rm.plot.roc, {name: SCORES}).get_legend().texts) == 2


def test_a_line_that_leaves_an_interactive_panel_keeps_its_slope():
    panel = Panel("x", (0, 1), "y", (0, 0.1), [Mark([0, 1], [0, 1], "black")])
    page = html.unescape(Explorer("title", "slider", [panel], [], 0).html())
    assert "[0,1000],[0,10000]" in page


def test_each_base_rate_has_its_own_line_of_no_skill():
    ax = drawn(rm.plot.precision_recall, {"all": SCORES, "some": rm.Scores(Y[:4], S[:4])})
    assert sorted(line.get_ydata()[0] for line in ax.lines[2:]) == [0.4, 0.5]


def test_the_lowest_cost_is_in_view_even_if_flagging_nothing_is_far_cheaper():
    ax = drawn(rm.plot.cost_by_cutoff, rm.Scores([0, 1], [0.9, 0.1]), cost_fp=100, cost_fn=1)
    assert ax.get_ylim()[1] > 100


def test_one_metric_or_interval_needs_no_container_and_several_models_need_names():
    assert len(drawn(rm.plot.metrics_by_cutoff, SCORES, "f1").lines) == 1
    assert drawn(rm.plot.intervals, rm.Interval(2, 1, 3)).lines[0].get_xdata() == [2]
    with pytest.raises(ValueError, match="dict"):
        drawn(rm.plot.roc, [SCORES, SCORES])
