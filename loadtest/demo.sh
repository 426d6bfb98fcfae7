#!/usr/bin/env bash
# Starts Arena with some bots, says where its pages are, and joins it.
set -euo pipefail
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

bots=7
client_flags=()
# Where the addresses are printed.
stream=1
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
    --dump | --watch) stream=2 client_flags+=("$1") ;;
    *) client_flags+=("$1") ;;
    esac
    shift
done

need_programs troupe-server troupe-client troupe-bots
# Short enough that the editor's address fits a line of 80.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
http=127.0.0.1:0 TROUPE_ADMIN_TOKEN=$token start_server "$bin/troupe-server"
pages=(
    "Play: $(sed -n 's/.*play in a browser at \([^ "]*\).*/\1/p' "$scratch/server.log")"
    "Edit: $(sed -n 's/.*admin port at \([^,]*\),.*/\1/p' "$scratch/server.log")/editor/#token=$token"
)
printf '%s\n' "${pages[@]}" >&"$stream"

"${tethered[@]}" "$bin/troupe-bots" --connect "$address" --count "$bots" 2>"$scratch/bots.log" &
swarm=$!

# In the background, because a shell keeps its signals waiting until a program in the foreground has ended.
"${tethered[@]}" "$bin/troupe-client" --connect "$address" --name You "${pages[@]/#/--caption=}" \
    "${client_flags[@]}" <&0 &
wait $!

kill "$swarm" 2>/dev/null || true
wait "$swarm" || fail 1 "$(tail -n 1 "$scratch/bots.log")"
