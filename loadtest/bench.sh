#!/usr/bin/env bash
# Measures Troupe against its targets, with programs that are already built. docs/benchmark.md gives the method.
PYTHONPATH=$(dirname "$(realpath "${BASH_SOURCE[0]}")") exec python3 -B -m Bench "$@"
