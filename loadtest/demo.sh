#!/usr/bin/env bash
# Starts Arena with some bots, and joins it.
set -euo pipefail
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

bots=7
client_flags=()
while (($# > 0)); do
    case $1 in
    -h | --help)
        echo "Usage: ./dev run [--duration S] [--bots N] [other flags of troupe-client]"
        exit
        ;;
    --bots)
        need_count "$1" "${2-}"
        bots=$2
        shift
        ;;
    *) client_flags+=("$1") ;;
    esac
    shift
done

need_programs troupe-server troupe-client troupe-bots
start_server "$bin/troupe-server"
"${tethered[@]}" "$bin/troupe-bots" --connect "$address" --count "$bots" 2>"$scratch/bots.log" &
swarm=$!

# In the background, because a shell keeps its signals waiting until a program in the foreground has ended.
"${tethered[@]}" "$bin/troupe-client" --connect "$address" --name You "${client_flags[@]}" <&0 &
wait $!

kill "$swarm" 2>/dev/null || true
wait "$swarm" || fail 1 "$(tail -n 1 "$scratch/bots.log")"
