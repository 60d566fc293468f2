"""Put a crawl of the national timetable through each mishap, and check that the base ends as the timetable is.

python -m benchmarks.mishaps TRAIN_STOPS_CSV [NAME...]
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.national import read_timetable
from tests.mishaps import ONCE_GROWN, WHILE_GROWING
from tests.operations import seeded
from tests.sample_sites import SampleSites, write_workspace


class FastSites(SampleSites):
    def write_workspace(self, folder):
        write_workspace(folder, {"rail": self.urls["rail"]}, rate=1_000_000, concurrency=16)


def main():
    mishaps = {mishap.__name__: mishap for mishap in (*WHILE_GROWING, *ONCE_GROWN)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trains", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(mishaps))
    options = parser.parse_args()
    chosen = [mishaps[name] for name in options.names or mishaps]
    timetable = read_timetable(options.trains)
    spoilt = 0
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        grown = None
        for mishap in chosen:
            if mishap in ONCE_GROWN and not grown:
                sites = stack.enter_context(FastSites(timetable).running())
                grown = sites, stack.enter_context(seeded(sites, Path(temporary, "grown")))
                assert grown[1].expand().ok
            started = time.monotonic()
            if mishap in ONCE_GROWN:
                wrong = mishap(*grown)
            else:
                with FastSites(timetable).running() as sites:
                    wrong = mishap(sites, Path(temporary, mishap.__name__))
            spoilt += bool(wrong)
            print(f"{mishap.__name__:20} {len(wrong):,} wrong facts (target 0) in {time.monotonic() - started:.0f} s")
            for fact in list(wrong)[:5]:
                print("   ", fact)
    sys.exit(1 if spoilt else 0)


if __name__ == "__main__":
    main()
