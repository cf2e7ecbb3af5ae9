"""Answers that students give, by assignment and question.

Each is code that runs after the model solution, and replaces its answer. A wrong one is paired with
words of the only hint that it may be given, or with None if it must be given no diagnosis.
"""

# fmt: off
SETUP = """
import math, random
import numpy as np, pandas as pd
from collections import Counter
from sklearn import metrics as sk

def rounded(f, digits=4):
    return lambda *arguments: np.round(f(*arguments), digits)

def percentiles(measure, n, draws=400):
    rows = np.random.default_rng(1).integers(n, size=(draws, n))
    return np.percentile([measure(each) for each in rows], [2.5, 97.5])

def verdict(gaps):
    margin = 1.96 * gaps.std() / len(gaps) ** 0.5
    return "too close" if abs(gaps.mean()) < margin else "Better" if gaps.mean() > 0 else "Worse"
"""

_AT = """
said = test.A {} t
reported_recall = sk.recall_score(test.cracked, said)
reported_precision = sk.precision_score(test.cracked, said)
"""
AT, ABOVE = _AT.format(">="), _AT.format(">")
CRACKS = "cracks = validation.A[validation.cracked == 1]\n"
WELDS = "r, f, b = rates.values()\n"
DETECT = """
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
def detect(train, validation, test, scores):
    for part in (train, validation, test):
        part["rate"] = list(garage_rate(train, part))
    columns = ["amount", "policy_days", "rate", *scores]
    model = {}
    p = model.fit(train[columns], train.fraud).predict_proba(validation[columns])[:, 1]
    t = max(np.arange(1, 100) / 100, key=lambda t: sk.f1_score(validation.fraud, p >= t))
    return pd.Series(model.predict_proba(test[columns])[:, 1] >= t)
"""
BY_HAND = """
def business_score(bad, p):
    bad, p = np.asarray(bad), np.asarray(p)
    if metric == "brier":
        return sk.brier_score_loss(bad, p)
    if metric == "caught":
        return rm.review_desk(bad, p, brief["calls"])["caught"].sum()
    fp, fn = brief["good_declined"], brief["bad_granted"]
    return np.where(p * fn > (1 - p) * fp, fp * (1 - bad), fn * bad).sum()
"""
QUICKLY = """
def quickly(bad, p):
    if metric == "caught":
        return bad[np.argsort(-p)[:brief["calls"]]].sum()
    if metric == "brier":
        return np.mean((bad - p) ** 2)
    said = p >= settings["cutoff"]
    return np.where(said, settings["cost_fp"] * (1 - bad), settings["cost_fn"] * bad).sum()
"""

# Functions, whose marks do not depend on the student's ID.
RIGHT_FUNCTIONS = [
    ("a1", "split", "def split_rows(n, seed):\n rows = list(range(n))\n"
     " random.Random(seed).shuffle(rows)\n a, b = int(0.6 * n), int(0.2 * n)\n"
     " return rows[:a], rows[a:a + b], rows[a + b:]"),
    ("a1", "split", "def split_rows(n, seed):\n np.random.seed(seed)\n"
     " return np.split(np.random.permutation(n), np.cumsum([int(0.6 * n), n // 5]))"),
    ("a1", "gain", "h = lambda x: -sum(c / len(x) * math.log2(c / len(x)) for c in "
     "Counter(x).values())\ninformation_gain = lambda l, r: h(l + r) - "
     "np.average([h(l), h(r)], weights=[len(l), len(r)])"),
    ("a1", "gain", "information_gain = rounded(information_gain, 3)"),
    ("a1", "curve", "rmse_of = lambda d, a, b: sk.root_mean_squared_error("
     "b.crop, np.polyval(np.polyfit(a.feed, a.crop, d), b.feed))"),
    ("a2", "outcomes", "outcomes = lambda y, p: [sum(pair == (a, b) for pair in zip(y, p)) "
     "for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)]]"),
    ("a2", "outcomes", "outcomes = lambda y, p: np.bincount(2 * (1 - p) + 1 - y, minlength=4)"),
    ("a2", "precision", "precision = lambda y, p: y[p == 1].mean()"),
    ("a2", "precision", "precision = rounded(precision)"),
    ("a2", "recall", "recall = lambda y, p: (y * p).sum() / y.sum()"),
    ("a2", "recall", "recall = rounded(recall, 2)"),
    ("a2", "fbeta", "def f_beta(y, q, b):\n p, r = precision(y, q), recall(y, q)\n"
     " return (1 + b * b) * p * r / (b * b * p + r) if r else 0"),
    ("a2", "auc", "auc = lambda y, s: np.mean([(a > b) + (a == b) / 2 "
     "for a in s[y == 1] for b in s[y == 0]])"),
    ("a2", "auc", "auc = lambda y, s: (pd.Series(s).rank()[y == 1].mean() - (y.sum() + 1) / 2) "
     "/ (y == 0).sum()"),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: np.sort(s[y == 1])[-math.ceil(w * y.sum())]"),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: max(t for t in s if recall(y, s >= t) >= w)"),
    ("a3", "seen", "frauds_seen = lambda a, b: np.isin(b.claim[b.fraud == 1], a.claim).mean()"),
    ("a3", "split", "def split_claims(t):\n t = t.loc[t.groupby('claim').filed.idxmin()]\n"
     " return [t[t.filed.dt.month.between(*m)] for m in [(1, 6), (7, 9), (10, 12)]]"),
    ("a3", "split", "split_claims = lambda t, f=split_claims: "
     "[part.set_index('claim') for part in f(t)]"),
    ("a3", "garages", "garage_rate = lambda a, b: [a.groupby('garage').fraud.mean().get(g, "
     "a.fraud.mean()) for g in b.garage]"),
    ("a3", "garages", "garage_rate = lambda a, b: b[['garage']].merge(a.groupby('garage')"
     "[['fraud']].mean(), how='left', on='garage')[['fraud']].fillna(a.fraud.mean())"),
    ("a3", "repair", DETECT.format("make_pipeline(StandardScaler(), LogisticRegression())")),
    ("a3", "repair", DETECT.format("new_model().set_params(class_weight='balanced')")),
    ("a4", "errors", "mae = lambda y, p: sum(abs(y - p)) / len(y)\n"
     "rmse = lambda y, p: np.linalg.norm(y - p) / len(y) ** 0.5"),
    ("a4", "r2", "r2 = rounded(lambda y, p: 1 - sum((y - p) ** 2) / sum((y - y.mean()) ** 2))"),
    ("a4", "mape", "mape = lambda y, p: float('nan') if 0 in y else np.mean(abs(y - p) / abs(y))"),
    ("a4", "cost", "mean_cost = lambda m, p, a, b: round(np.maximum(a * (m - p), b * (p - m))"
     ".mean(), 2)"),
    ("a4", "cost", "mean_cost = lambda m, p, a, b: "
     "(a * (m - p).clip(lower=0) + b * (p - m).clip(lower=0)).mean()"),
    ("a5", "correction", "corrected = lambda p, k, f=corrected: f(p.clip(1e-6, 1 - 1e-6), k)"),
    ("a5", "lift", "lift = lambda y, s, k: y[s.argsort()[-k:]].sum() / y.sum() / (k / len(y))"),
    ("a5", "skill", "brier_skill = lambda y, p: 1 - np.mean((p - y) ** 2) / "
     "(y.mean() * (1 - y.mean()))"),
    ("a5", "correction", "corrected = lambda p, kept: 1 / (1 + (1 - p) / p / kept)"),
    ("a5", "correction", "corrected = rounded(corrected)"),
    ("a5", "desk", "def recovered(t, p, c):\n t['p'] = p\n"
     " return t.sort_values('p').groupby('day').tail(c).query('fraud == 1').duty.sum()"),
]
WRONG_FUNCTIONS = [
    ("a1", "split", "split_rows = lambda n, s: np.split(np.random.default_rng(s).permutation(n), "
     "[int(0.6 * n), int(0.8 * n)])", None),
    ("a1", "split", "split_rows = lambda n, s, f=split_rows: f(n, 0)", None),
    ("a1", "gain", "information_gain = lambda l, r, f=information_gain: "
     "f([min(x, 1) for x in l], [min(x, 1) for x in r])", None),
    ("a1", "curve", "rmse_of = lambda d, a, b, f=rmse_of: f(1, a, b)", None),
    ("a2", "outcomes", "outcomes = lambda y, p, f=outcomes: np.take(f(y, p), [0, 3, 1, 2])",
     "order tp, tn, fp, fn"),
    ("a2", "precision", "def precision(y, p):\n tp, fp, _, _ = outcomes(y, p)\n return tp/tp+fp",
     "brackets"),
    ("a2", "precision", "precision = lambda y, p, f=precision: 100 * f(y, p)", "percentage"),
    ("a2", "precision", "precision = lambda y, p: y[p == 1].mean() if p.any() else None", None),
    ("a2", "recall", "recall = lambda y, p: p[y == 1].mean() if y.any() else 0", "undefined"),
    ("a2", "recall", "recall = lambda y, p: int((y * p).sum()) / int(y.sum())", None),
    ("a2", "fbeta", "f_beta = lambda y, p, b, f=f_beta: f(y, p, (b*2) ** 0.5)", "doubled"),
    ("a2", "fbeta", "f_beta = lambda y, p, b, f=f_beta: f(y, p, (b^2) ** 0.5)", "not with ^"),
    ("a2", "fbeta", "def f_beta(y, q, b):\n p, r = precision(y, q), recall(y, q)\n"
     " return np.divide((1 + b * b) * p * r, b * b * p + r)", "although precision"),
    ("a2", "auc", "auc = lambda y, s: np.mean([(a > b) + (a == b) / 2 "
     "for a, b in zip(s[y == 1], s[y == 0])])", "with every one"),
    ("a2", "auc", "auc = lambda y, s, f=auc: f(y, s) * y.mean() * (1 - y).mean()", None),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: np.sort(s[y == 1])[-int(w * y.sum())]",
     "Round up"),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: np.quantile(s[y == 1], 1 - w)", None),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: np.quantile(s[y == 1], 1 - w, method='lower')",
     "lower than it need be"),
    ("a2", "precision", "precision = lambda y, p, f=precision: f(y, p) if any(p > y) else np.nan",
     None),
    ("a3", "seen", "frauds_seen = lambda a, b: len(b[b.fraud == 1].merge(a, on='claim')) / "
     "b.fraud.sum()", None),
    ("a3", "garages", "garage_rate = lambda a, b, f=garage_rate: "
     "f(a, b).replace(0, a.fraud.mean())", None),
    ("a3", "seen", "frauds_seen = lambda a, b, f=frauds_seen: f(a, b) * b.fraud.sum()", None),
    ("a3", "split", "split_claims = lambda t: [t[t.filed.dt.quarter.isin(q)].sort_values('filed')"
     ".drop_duplicates('claim') for q in ([1, 2], [3], [4])]", "there twice"),
    ("a3", "garages", "garage_rate = lambda a, b, f=garage_rate: f(a, b).sort_index()", None),
    ("a3", "repair", "detect = lambda a, b, c, s, f=detect: f(a.sample(frac=1), b, c, s)", None),
    ("a4", "errors", "rmse = lambda y, p: np.std(y - p)", None),
    ("a4", "r2", "r2 = lambda y, p, f=r2: max(0, f(y, p))", "is negative"),
    ("a4", "mape", "mape = lambda y, p: np.mean(abs(y - p) / y)", "may be negative"),
    ("a4", "mape", "mape = lambda y, p: np.mean(abs((y - p) / y))", "undefined"),
    ("a4", "cost", "mean_cost = lambda m, p, a, b: np.maximum(a * (m - p), 0).mean()", None),
    ("a5", "lift", "lift = lambda y, s, k: y[np.argsort(-s) < k].mean() / y.mean()", "their ranks"),
    ("a5", "lift", "lift = lambda y, s, k, f=lift: f(y, s, k + 1)", None),
    ("a5", "skill", "brier_skill = lambda y, p: 1 - np.mean((y - p) ** 2) / "
     "np.mean((y - p.mean()) ** 2)", "not of p"),
    ("a5", "correction", "corrected = lambda p, k: (o := k * p / (1 - p)) / (1 + o)", "infinite"),
    ("a5", "desk", "recovered = lambda t, p, c, f=recovered: f(t[t.fraud > 0], p[t.fraud > 0], c)",
     "frauds alone"),
]

# Results, which differ from one ID to the next.
RIGHT_RESULTS = [
    ("a1", "kinds", "kinds = {k.title(): v.replace('ment', 'ment learning') "
     "for k, v in kinds.items()}"),
    ("a1", "degree", "reported_rmse = round(reported_rmse, 1)"),
    ("a1", "degree", "v = by_degree.validation; best_degree = v.index[v < 1.01 * v.min()][0]\n"
     "reported_rmse = rmse_of(best_degree, train, test)"),
    ("a1", "learning", "underfits, overfits = underfits.lower(), 'Model ' + overfits"),
    ("a1", "promises", "verdicts = {m: verdict(pd.Series(np.arange(r.n) < r.correct) - r.promised) "
     "for m, r in machines.iterrows()}"),
    ("a2", "promise", CRACKS + "t = np.quantile(cracks, 1 - 0.9, method='lower')" + AT),
    ("a2", "promise", CRACKS + "t = np.percentile(cracks, 10)" + AT),
    ("a2", "promise", CRACKS + "t = np.quantile(cracks, 0.1, method='lower')" + ABOVE),
    ("a2", "promise", CRACKS + "t = max(t for t in np.linspace(0, 1, 101) "
     "if (cracks >= t).mean() >= 0.9)" + AT),
    ("a2", "promise", "_, r, t = sk.roc_curve(validation.cracked, validation.A)\n"
     "t = t[np.argmax(r >= 0.9)]" + AT),
    ("a2", "promise", "_, r, t = sk.precision_recall_curve(validation.cracked, validation.A)\n"
     "t = t[np.abs(r[:-1] - 0.9).argmin()]" + AT),
    ("a2", "promise", "reported_recall, reported_precision = "
     "round(reported_recall, 2), round(reported_precision, 2)"),
    ("a2", "elsewhere", WELDS + "n = round(100_000 * b); tp = round(r * n)\n"
     "precision_there = tp / (tp + round(f * (100_000 - n)))"),
    ("a2", "elsewhere", WELDS + "n = int(100_000 * b); tp = int(r * n)\n"
     "precision_there = round(tp / (tp + int(f * (100_000 - n))), 4)"),
    ("a2", "elsewhere", "precision_there = round(precision_there, 4)"),
    ("a2", "elsewhere", "precision_there = round(precision_there, 3)"),
    ("a2", "uses", "metric_for = pd.Series(metric_for).replace('roc auc', 'ROC_AUC')"),
    ("a3", "steps", "leaky_steps = {'2', '3', '4', '5', '8'}"),
    ("a3", "late", "late_scores = pd.Index(late_scores).str.upper()"),
    ("a3", "honest", "y = parts[2].fraud.to_numpy(); honest_f1 = round(honest_f1, 3)\n"
     "f1_low, f1_high = percentiles(lambda i: 2 * y[i] @ my_flags[i] / "
     "(y[i].sum() + my_flags[i].sum()), len(y), 1000)"),
    ("a4", "managers", "fleet_score = round(fleet_score, 2); "
     "complaints_score = round(complaints_score, 1)"),
    ("a4", "padding", "q = (validation.minutes - validation.C).quantile(prices['late'] / "
     "sum(prices.values()))\npadding = math.ceil(q)\n"
     "saving = cost_with(0, test) - cost_with(padding, test)"),
    ("a4", "padding", "saving = round(cost_with(0, test), 2) - round(cost_with(padding, test), 2)"),
    ("a4", "updates", "size = trial.sub(trial.minutes, axis=0).abs()\n"
     "verdicts = {u: verdict(size.current - size[u]) for u in data.UPDATES}"),
    ("a5", "gains", "depth = next(d for d in np.arange(0.1, 1.01, 0.1) "
     "if current.lift(d) * d >= target)\nlift_there = round(target / depth, 1)"),
    ("a5", "money", "by_probability = round(by_probability, -2); "
     "by_expected_duty = int(by_expected_duty)"),
    ("a5", "rivals", "pairs = {r: rm.compare(parcels, 'fraud', ['current', r], 'rank', "
     "capacity=capacity, period='day') for r in data.RIVALS}\n"
     "verdicts = {r: 'too close to call' if c.too_close else 'better' if c.champion == r "
     "else 'worse' for r, c in pairs.items()}"),
    ("a6", "purpose", "metric = metric.replace('brier', 'Brier score')"),
    ("a6", "score", BY_HAND),
    ("a6", "score", "business_score = business_score if metric != 'cost' else lambda y, p: "
     "rm.Scores(y, p).at(round(settings['cutoff'], 3)).cost(*list(settings.values())[:2])"),
    ("a6", "baseline", "baseline = round(baseline, 4)"),
    ("a6", "baseline", "baseline = float(f'{baseline:.2g}')"),
    ("a6", "champion", "too_close = [r.lower() for r in 'ABCDE' if r != champion and rm.compare("
     "validation, 'bad', [champion, r], metric=metric, **settings).too_close]"),
    ("a6", "champion", QUICKLY + "y, p = validation.bad.values, validation[champion].values\n"
     "gap = lambda q: percentiles(lambda i: quickly(y[i], p[i]) - quickly(y[i], q[i]), len(y))\n"
     "too_close = [r for r in 'ABCDE' if r != champion and gap(validation[r].values).prod() <= 0]"),
    ("a6", "final", QUICKLY + "y, p = test.bad.values, test[champion].values\n"
     "final_low, final_high = percentiles(lambda i: quickly(y[i], p[i]), len(y), 1000)\n"
     "final_score = round(final_score, 4)"),
]
WRONG_RESULTS = [
    ("a1", "degree", "reported_rmse = rmse_of(best_degree, train, validation)", "validation error"),
    ("a1", "degree", "reported_rmse = rmse_of(best_degree, test, test)", None),
    ("a2", "promise", "t = cutoff_for(test.cracked, test.A, 0.9)" + AT, "set on the test rows"),
    ("a2", "promise", "t = 0.5" + AT, "cut-off of 0.5"),
    ("a2", "promise", "reported_recall, reported_precision = reported_precision, reported_recall",
     "swapped"),
    ("a2", "promise", "t = validation.A.quantile(0.1)" + AT, None),
    ("a2", "elsewhere", WELDS + "precision_there = r * b / (r * b + f)", "Only sound welds"),
    ("a2", "elsewhere", "precision_there *= 100", "percentage"),
    ("a2", "elsewhere", WELDS + "precision_there = r * b", None),
    ("a3", "honest", "f1_low, f1_high = honest_f1 - 0.02, honest_f1 + 0.02", None),
    ("a4", "managers", "fleet_score = mae(test.minutes, test[fleet_champion])", "test deliveries"),
    ("a4", "managers", "complaints_score **= 2", None),
    ("a4", "padding", "saving = -saving", "sign is reversed"),
    ("a4", "padding", "saving = cost_with(padding, test)", None),
    ("a5", "gains", "depth += 0.1; lift_there = target / depth", None),
    ("a5", "money", "by_probability, by_expected_duty = by_expected_duty, by_probability", None),
    ("a6", "score", "business_score = lambda y, p: np.mean((p >= 0.5) == y)", None),
    ("a6", "baseline", "baseline = business_score(validation.bad, same_for_all)", "validation"),
    ("a6", "final", "final_low, final_high = (final_low + 2 * final_score) / 3, "
     "(final_high + 2 * final_score) / 3", None),
]
# fmt: on
