#!/usr/bin/env bash
# Starts Arena with some bots, says where its pages are, and joins it, or reloads it as its sources change.
set -euo pipefail
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

root=$(realpath "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/..")
bots=7
watch=
flags=()
# Where the addresses are printed.
stream=1
while (($# > 0)); do
    case $1 in
    -h | --help)
        echo "Usage: ./dev run [--duration S] [--bots N] [other flags of troupe-client]"
        echo "       ./dev run --watch [--bots N] [flags of troupe-server]"
        exit
        ;;
    --bots)
        need_count "$1" "${2-}"
        bots=$2
        shift
        ;;
    --watch) watch=1 ;;
    --dump) stream=2 flags+=("$1") ;;
    *) flags+=("$1") ;;
    esac
    shift
done

need_programs troupe-server troupe-client troupe-bots
# Short enough that the editor's address fits a line of 80.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
http=127.0.0.1:0 TROUPE_ADMIN_TOKEN=$token start_server "$bin/troupe-server" \
    --blueprints "$root/examples/arena/Blueprints" ${watch:+--status-interval 0 "${flags[@]}"}
pages=(
    "Play: $(sed -n 's/.*play in a browser at \([^ "]*\).*/\1/p' "$scratch/server.log")"
    "Edit: $(sed -n 's/.*admin port at \([^,]*\),.*/\1/p' "$scratch/server.log")/editor/#token=$token"
)
printf '%s\n' "${pages[@]}" >&"$stream"

"${tethered[@]}" "$bin/troupe-bots" --connect "$address" --count "$bots" 2>"$scratch/bots.log" &
swarm=$!

if [[ $watch ]]; then
    "${tethered[@]}" tail --lines 0 --follow "$scratch/server.log" >&2 &
    "${tethered[@]}" "$root/loadtest/watch.sh" "$server" "$root" \
        cmake --build "$bin/.." --parallel "$(nproc)" --target troupe-server &
    wait "$server"
    exit
fi

# In the background, because a shell keeps its signals waiting until a program in the foreground has ended.
"${tethered[@]}" "$bin/troupe-client" --connect "$address" --name You "${pages[@]/#/--caption=}" \
    "${flags[@]}" <&0 &
wait $!

kill "$swarm" 2>/dev/null || true
wait "$swarm" || fail 1 "$(tail -n 1 "$scratch/bots.log")"
