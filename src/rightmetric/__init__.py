"""The helper package of *The Right Metric*: what scikit-learn lacks for judging a model."""

import lazy_loader

# The names in __init__.pyi load on first use, so that a metric never waits for matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
