"""Many mazes of one size: the `Batch` class, and the function that generates one."""

from fastmaze.batches.generation import batch
from fastmaze.batches.sequence import Batch, concatenate  # Unversioned pickles look for it here.

__all__ = ["Batch", "batch", "concatenate"]
