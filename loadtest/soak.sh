#!/usr/bin/env bash
# Has bots play Arena over a bad link, with saves and travels, and prints memory over time. docs/arena.md has the method.
set -euo pipefail
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

bots=200 seconds=600 round=50
while (($# > 0)); do
    case $1 in
    -h | --help)
        echo "Usage: loadtest/soak.sh [--seconds N (600)] [--bots N (200)] [--round SECONDS (50)]"
        exit
        ;;
    --bots | --seconds | --round)
        need_count "$1" "${2-}"
        printf -v "${1#--}" %s "$2"
        shift
        ;;
    *) fail 2 "unknown flag '$1'" ;;
    esac
    shift
done

resident_megabytes() {
    awk '/^VmRSS/ { printf "%.1f", $2 / 1024 }' "/proc/$1/status" 2>/dev/null || true
}

cpu_seconds() {
    awk -v hertz="$(getconf CLK_TCK)" '{ printf "%.0f", ($14 + $15) / hertz }' "/proc/$1/stat" 2>/dev/null || true
}

print_row() {
    printf '%7s %10s %8s %11s %9s  %s\n' "$@"
}

need_programs troupe-server troupe-bots
start_server "$bin/troupe-server" --set "ArenaMode.RoundSeconds=$round" --save-interval 20 --status-interval 1
"${tethered[@]}" "$bin/troupe-bots" --connect "$address" --count "$bots" --rtt 100 --loss 5 --duration "$seconds" \
    2>"$scratch/bots.log" &
swarm=$!

print_row seconds "server MB" "bots MB" "server CPU" "bots CPU" "server status"
step=$((seconds >= 40 ? seconds / 20 : 2))
next=$step SECONDS=0
while kill -0 "$swarm" 2>/dev/null; do
    if ((SECONDS >= next)); then
        next=$((next + step))
        print_row "$SECONDS" "$(resident_megabytes "$server")" "$(resident_megabytes "$swarm")" \
            "$(cpu_seconds "$server") s" "$(cpu_seconds "$swarm") s" \
            "$(sed -n 's/.*tick [0-9]*: \(.* out\),.*/\1/p' "$scratch/server.log" | tail -n 1)"
    fi
    sleep 0.2
done

status=0
wait "$swarm" || status=1
kill "$server"
wait "$server" || status=1
echo
grep -hE 'LogArena|stopping after|measured for' "$scratch"/{server,bots}.log | cut -d ' ' -f 4-
grep -hvE '^[^ ]+ [^ ]+ info: ' "$scratch"/{server,bots}.log | head -n 20 || true
! grep -qE '^[^ ]+ [^ ]+ error: ' "$scratch"/{server,bots}.log || status=1
((status == 0)) || fail 1 "a bot failed, a mirror mismatched or an error was logged"
