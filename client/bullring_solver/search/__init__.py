"""The search behind `strategy build`, which alone may use numba."""
