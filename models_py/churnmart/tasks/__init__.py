"""Training and scoring: what each task predicts, and all that tasks share."""

from churnmart.errors import ChurnmartError

try:
    import lightgbm  # noqa: F401
except OSError as error:
    raise ChurnmartError(
        "LightGBM needs the system's OpenMP library. Install it with `apt-get install libgomp1` on "
        "Debian or Ubuntu, `dnf install libgomp` on Fedora, or `brew install libomp` on a Mac. "
        f"({str(error).splitlines()[0]})"
    ) from None
