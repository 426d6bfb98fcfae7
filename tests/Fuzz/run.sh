#!/usr/bin/env bash
# What ./dev fuzz runs. Corpora and crashes stay in build/fuzz, so a later run goes on from where this one stopped.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
seconds=600
targets=()

refuse_usage() {
    echo "Usage: ./dev fuzz [--duration SECONDS (600)] [server] [client] [header-tool]" >&2
    exit 2
}

while (($# > 0)); do
    case $1 in
    --duration)
        [[ ${2-} =~ ^[1-9][0-9]*$ ]] || refuse_usage
        seconds=$2
        shift
        ;;
    server | client | header-tool) targets+=("$1") ;;
    *) refuse_usage ;;
    esac
    shift
done
((${#targets[@]} > 0)) || targets=(server client header-tool)

for target in "${targets[@]}"; do
    corpus=$root/build/fuzz/corpus/$target
    mkdir -p "$corpus"
    length=600
    if [[ $target == header-tool ]]; then
        length=8000
        cp "$root/tests/Simulation/SimActors.h" "$corpus"
        sed 's/Awkward\.generated/SimActors.generated/' "$root/tests/HeaderTool/Awkward.h" >"$corpus/Awkward.h"
    fi
    "$root/build/fuzz/bin/fuzz-$target" "$corpus" -max_total_time="$seconds" -max_len="$length" -len_control=20 \
        -timeout=10 -print_final_stats=1 -artifact_prefix="$root/build/fuzz/$target-"
done
