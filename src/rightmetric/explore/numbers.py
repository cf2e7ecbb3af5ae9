"""Interactive figures for a numeric target."""

import numpy as np
from numpy.polynomial import Polynomial

from ..inputs import Column
from ..metrics import Errors
from ..plot.style import REFERENCE
from .slider import Explorer, Frame, Mark, Panel


def complexity(
    x_train: Column, y_train: Column, x_new: Column, y_new: Column, most: int = 15
) -> Explorer:
    """Raise a polynomial's degree, and see its squared error on training rows and on new ones."""
    x, y, x_new = (np.ravel(column) for column in (x_train, y_train, x_new))
    degrees, grid = np.arange(most + 1), np.linspace(x.min(), x.max(), 120)
    fits = [Polynomial.fit(x, y, degree) for degree in degrees]
    seen, new = ([Errors(b, fit(a)).mse() for fit in fits] for a, b in ((x, y), (x_new, y_new)))
    seen = [error * (error > 1e-12 * seen[0]) for error in seen]  # or rounding passes for an error
    margin, top = np.ptp(y) / 3, 1.2 * max(seen[0], new[0])
    rows = Mark(x, y, REFERENCE, "training rows", "dots")
    errors = [
        Mark(degrees, seen, "C0", "training rows", "dashed"),
        Mark(degrees, new, "C1", "new rows"),
    ]
    panels = [
        Panel(
            "Feature", (x.min(), x.max()), "Target", (y.min() - margin, y.max() + margin), [rows]
        ),
        Panel("Degree", (0, most), "Mean squared error", (0, top), errors),
    ]
    frames = [
        Frame(
            str(degree),
            [
                [Mark(grid, fit(grid), "C0", "fitted curve")],
                [Mark([degree] * 2, [0, top], "black")],
            ],
            {"Error on training rows": f"{seen[degree]:.3g}", "On new rows": f"{new[degree]:.3g}"},
        )
        for degree, fit in zip(degrees, fits, strict=True)
    ]
    return Explorer(
        "Training error can only fall; error on new rows turns", "Degree", panels, frames, 1
    )


def outlier(errors: Column = (2, -3, 1, 4, -2, 3, -1, 2, -2), most: float = 60) -> Explorer:
    """Add one more error to some ordinary ones, make it grow, and see MAE and RMSE."""
    sizes, rows = np.linspace(0, most, 31), len(errors) + 1
    results = [Errors([*errors, size], np.zeros(rows)) for size in sizes]
    mae, rmse = [each.mae() for each in results], [each.rmse() for each in results]
    ordinary = Mark(np.arange(1, rows), np.abs(errors), REFERENCE, "ordinary errors", "dots")
    lines = [Mark(sizes, mae, "C0", "MAE"), Mark(sizes, rmse, "C1", "RMSE", "dashed")]
    panels = [
        Panel("Row", (0.5, rows + 0.5), "Size of the error", (0, 1.05 * most), [ordinary]),
        Panel(
            "Size of the last error", (0, most), "Value of the metric", (0, 1.05 * rmse[-1]), lines
        ),
    ]
    frames = [
        Frame(
            f"{size:g}",
            [
                [Mark([rows], [size], "black", "the last error", "dots")],
                [Mark([size] * 2, [mae[i], rmse[i]], "black", kind="dots")],
            ],
            {"MAE": f"{mae[i]:.1f}", "RMSE": f"{rmse[i]:.1f}"},
        )
        for i, size in enumerate(sizes)
    ]
    return Explorer(
        "One large error moves RMSE far more than MAE", "Size of the last error", panels, frames, 10
    )
