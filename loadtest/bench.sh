#!/usr/bin/env bash
# Measures the crowd game against the floor. docs/programs.md describes the method.
set -euo pipefail
export LC_ALL=C
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

usage() {
    cat <<'EOF'
Usage: ./dev bench [FLAGS]

  --bots N          players (1000)
  --seconds N       measured in each run (10)
  --rounds N        runs of each scenario; the table shows medians (3)
  --props N         replicated actors that never change (none)
  --scenario NAME   clean, rtt or loss; may be repeated (all three)
  --floor PROGRAM   another floor, with the arguments and output of troupe-floor
  --skip-micro      leave out troupe-benchmarks
EOF
}

declare -A link_flags=([clean]='' [rtt]='--rtt 100' [loss]='--rtt 100 --loss 10')
bots=1000 seconds=10 rounds=3 props=0 floor=$bin/troupe-floor micro=true scenarios=()
floor_payload_bytes=500

while (($# > 0)); do
    case $1 in
    --bots | --seconds | --rounds | --props)
        need_count "$1" "${2-}"
        declare "${1#--}=$2"
        shift
        ;;
    --scenario)
        [[ ${2-} =~ ^(clean|rtt|loss)$ ]] || fail 2 "$1: '${2-}' is not one of: clean, rtt, loss"
        scenarios+=("$2")
        shift
        ;;
    --floor)
        floor=$(command -v -- "${2-}") || fail 2 "$1: '${2-}' is not a program"
        shift
        ;;
    --skip-micro) micro=false ;;
    -h | --help)
        usage
        exit
        ;;
    *) fail 2 "unknown flag: $1" ;;
    esac
    shift
done
((${#scenarios[@]} > 0)) || scenarios=(clean rtt loss)

# field NAME FILE: a number from a line of JSON.
field() {
    sed -n "s/.*\"$1\": *\([^,}]*\).*/\1/p" "$2"
}

# The server's user and system time in clock ticks, and the wall clock in seconds.
read_clocks() {
    local stat
    read -ra stat <"/proc/$server/stat"
    echo "$((stat[13] + stat[14])) $EPOCHREALTIME"
}

measure_floor() {
    "${tethered[@]}" "$floor" "$bots" "$floor_payload_bytes" "$seconds" >"$scratch/floor.json" &
    wait $! || fail 1 "the floor failed"
    floor_cpu=$(field cpu_us_per_connection_tick "$scratch/floor.json")
}

# Sets `window` to the clocks at the start and the end of what the bots measured, which leaves out joining and leaving.
run_crowd() {
    local flags line swarm
    read -ra flags <<<"${link_flags[$1]}"
    start_server taskset -c 0 "$bin/troupe-server" --game crowd --threads 1 --max-connections "$bots" \
        --set "CrowdMode.Population=$bots" --set "CrowdMode.Props=$props"
    "${tethered[@]}" taskset -c 1 "$bin/troupe-bots" --connect "$address" --count "$bots" --warmup 2 \
        --duration "$seconds" --report "$scratch/bots.json" "${flags[@]}" 2>"$scratch/bots.log" &
    swarm=$!
    window=()
    while read -r line; do
        case $line in
        *'info: measuring from now on' | *'info: measured for '*) window+=("$(read_clocks)") ;;
        *'info: '*) ;;
        *) echo "$line" >&2 ;;
        esac
    done <"$scratch/bots.log"
    wait "$swarm" || status=1
    kill "$server" 2>/dev/null || true
    wait "$server" || fail 1 "the server failed: $(tail -n 1 "$scratch/server.log")"
    ((${#window[@]} == 2)) || fail 1 "the bots measured nothing"
}

# Prints the table's columns for the last run, against the mean of the floors before and after it.
make_row() {
    local name figures=()
    for name in connected server_ticks_per_second update_ratio bytes_per_actor_tick mean_visible step_late_mean_ms \
        failed mirror_mismatches; do
        figures+=("$(field "$name" "$scratch/bots.json")")
    done
    echo "${window[*]} $1 $2 ${figures[*]}" | awk -v hertz="$(getconf CLK_TCK)" '{
        cpu = ($3 - $1) / hertz * 1e6 / (($4 - $2) * $7 * $8)
        floor = ($5 + $6) / 2
        print cpu, floor, cpu / floor, $8, $9, $10, $11, $12, $13, $14
    }'
}

# median COLUMN FILE
median() {
    cut -d ' ' -f "$1" "$2" | sort -g |
        awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'
}

# total COLUMN FILE
total() {
    awk -v column="$1" '{ sum += $column } END { print sum }' "$2"
}

print_table() {
    local scenario column figures
    echo "$bots bots, medians of $rounds x $seconds s. CPU is in microseconds per connection and tick."
    printf '%-20s %7s %7s %8s %8s %13s %12s %8s %13s %7s %11s\n' link cpu floor 'x floor' ticks/s update_ratio \
        bytes/actor visible 'bots late ms' failed mismatches
    for scenario in "${scenarios[@]}"; do
        figures=()
        for column in {1..8}; do
            figures+=("$(median "$column" "$scratch/$scenario")")
        done
        printf '%-20s %7.2f %7.2f %8.2f %8.1f %13.3f %12.2f %8.1f %13.1f %7d %11d\n' \
            "${link_flags[$scenario]:-clean}" "${figures[@]}" \
            "$(total 9 "$scratch/$scenario")" "$(total 10 "$scratch/$scenario")"
    done
}

need_programs troupe-server troupe-bots troupe-floor
! $micro || need_programs troupe-benchmarks
taskset -c 1 true 2>/dev/null || fail 1 "the benchmark needs cores 0 and 1"
ulimit -Sn hard
mkfifo "$scratch/bots.log"

status=0
measure_floor
for ((round = 1; round <= rounds; ++round)); do
    for scenario in "${scenarios[@]}"; do
        echo "round $round of $rounds: $scenario" >&2
        floor_before=$floor_cpu
        run_crowd "$scenario"
        measure_floor
        make_row "$floor_before" "$floor_cpu" >>"$scratch/$scenario"
    done
done
print_table

if $micro; then
    echo
    taskset -c 0 "$bin/troupe-benchmarks"
fi
exit "$status"
