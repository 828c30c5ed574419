"""Measure a classifier: confusion matrices, metrics, ROC curves and cutoffs."""

import lazy_loader as _lazy

# The public names are listed in __init__.pyi. Loading each one on first use keeps the maths from
# waiting for matplotlib and pandas.
__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
