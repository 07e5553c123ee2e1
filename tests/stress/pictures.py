"""Reads many pictures of the seeded corpus, and counts the right, refused and wrong. It fails if any is wrong.

Usage: python tests/stress/pictures.py [COUNT_OF_EACH_KIND] [FIRST_SEED] [KIND ...]
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from picture_corpus import KINDS, outcomes


def main(count=200, first=1_000_000, *kinds):
    failed = False
    for kind in kinds or KINDS:
        with tempfile.TemporaryDirectory() as folder:
            counts, wrong = outcomes(kind, range(int(first), int(first) + int(count)), Path(folder))
        totals = ", ".join(f"{counts[name]} {name}" for name in ("right", "refused", "wrong"))
        print(f"{kind}: {totals}", *wrong[:20], flush=True)
        failed |= bool(wrong)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
