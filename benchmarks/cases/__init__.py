"""The parts of the speed benchmark. Each yields comparisons."""
