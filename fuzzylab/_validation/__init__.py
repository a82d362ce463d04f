"""Input checks for the whole package. Each failure names the cause and the remedy.

Names load on first use, so that the `fuzzylab` command can translate without loading NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
