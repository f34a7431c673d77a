"""Times the product beside its peers and yardsticks, in one run, on simulated data."""

import argparse
import os

from cases import databases, large, logs, shop, small, tables
from cases.measuring import Timing
from harness import print_table

PARTS = {
    "features": logs.features,
    "avatars": logs.avatars,
    "rolling": logs.rolling,
    "risk": tables.risk,
    "commands": tables.commands,
    "init": tables.awkward_inits,
    "shop": shop.builds,
    "large-shop": shop.tenfold,
    "small": small.builds,
    "http": small.http_scoring,
    "postgresql": databases.postgresql,
    "large-log": large.events,
    "large-table": large.customers,
}


def cells(timing: Timing) -> list[str]:
    return [
        timing.name,
        f"{timing.seconds:.3g}",
        f"{timing.peak_mib:,.0f}" if timing.peak_mib else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the large inputs' sizes")
    options = parser.parse_args()
    # What the default comes to on a machine, or in a container, of 4 GB.
    os.environ["CHURNMART_MEMORY_LIMIT"] = "2GB"
    rows = []
    try:
        for part in options.only:
            for ours, theirs in PARTS[part](options.scale):
                rows.append([*cells(ours), *cells(theirs), f"{ours.seconds / theirs.seconds:.3g}"])
    finally:
        header = ["churnmart", "seconds", "peak MiB", "beside", "seconds", "peak MiB", "time ratio"]
        print_table(header, rows)


if __name__ == "__main__":
    main()
