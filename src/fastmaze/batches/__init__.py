"""Many mazes of one size: the `Batch` class, and the function that generates one."""

from fastmaze._util import lazy

__getattr__, _ = lazy.exports(__name__, {"Batch": "sequence"})  # Unversioned pickles look for it here.
