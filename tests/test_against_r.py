"""Against R: each figure is what yardstick 1.3.2 or pROC 1.19.1 gives on the rows made here."""

import numpy as np
import pytest

import rightmetric as rm

ROW = np.arange(1, 121)
Y = ((ROW**2 % 7 < 2) & (ROW % 3 > 0) | (ROW % 11 == 0)) * 1
A, B = (ROW * 37 % 19 + 6 * Y + 1) / 27, (ROW * 53 % 11 + 2 * Y + 1) / 14

# Our name, then yardstick's value without and with case weights. Its name follows if it differs.
YARDSTICK = [
    ("roc_auc", 0.757020757021, 0.76768543956),
    ("average_precision", 0.676164159007, 0.685896641762),
    ("gini", 0.514041514042, 0.535370879121),  # gain_capture
    ("brier", 0.193084133516, 0.19251351341),  # brier_class
    ("log_loss", 0.553134741333, 0.544442105764),  # mn_log_loss
    ("accuracy", 0.633333333333, 0.643333333333),
    ("precision", 0.482142857143, 0.488888888889),
    ("recall", 0.642857142857, 0.634615384615),
    ("specificity", 0.628205128205, 0.647959183673),  # spec
    ("f1", 0.551020408163, 0.55230125523),  # f_meas
    ("balanced_accuracy", 0.635531135531, 0.641287284144),  # bal_accuracy
    ("mcc", 0.25915346429, 0.270314238166),
    ("mae", 0.253461199295, 0.255705467372),
    ("rmse", 0.311003656502, 0.313164162226),
    ("r2", 0.745394029577, 0.744389783023),  # rsq_trad
    ("mape", 1.13530325377, 1.28748725463),  # which it gives in per cent
]


@pytest.mark.parametrize(("metric", "plain", "weighted"), YARDSTICK)
def test_metrics_match_yardstick(metric, plain, weighted):
    needs = rm.catalogue.find(metric).needs
    for weights, expected in ((None, plain), (ROW % 4 + 1, weighted)):
        if metric == "brier" and weights is not None:
            weights = np.exp(weights)  # brier_class weights a row by e to the power of its weight
        scores = rm.Scores(Y, A, sample_weight=weights)
        others = {"labels": scores.at(0.5), "numbers": rm.Errors(A + Y, B + Y, weights)}
        assert getattr(others.get(needs, scores), metric)() == pytest.approx(expected, rel=1e-10)


def test_delong_matches_the_roc_test_of_proc():
    expected = [0.18864468864469, 0.04640437915644, 0.33088499813294, 0.00933919808927]
    assert list(rm.delong(Y, A, B)) == pytest.approx(expected, rel=1e-10)
