#!/usr/bin/env bash
# watch.sh PID FOLDER COMMAND...: whenever a source in the folder changes, runs the command, and if that succeeds has
# the server with that process id reload. It ends with the server.
set -euo pipefail
# shellcheck source=loadtest/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

(($# >= 3)) || fail 2 "usage: watch.sh PID FOLDER COMMAND..."
[[ -d $2 ]] || fail 2 "there is no folder $2"
server=$1
folder=$2
shift 2

# Blueprints are left out, because the server reloads them by itself.
list_sources() {
    find "$folder" -mindepth 1 \( -name build -o -name '.*' -o -name node_modules \) -prune -o \
        -regextype posix-extended -regex '.*(\.(h|c|cpp|fbs|toml|cmake)|/CMakeLists\.txt)' -printf '%T@ %p\n' \
        2>/dev/null | sort || true
}

built=$(list_sources)
echo "watching $folder" >&2
while sleep 0.3 && kill -0 "$server" 2>/dev/null; do
    sources=$(list_sources)
    [[ $sources != "$built" ]] || continue
    built=$sources
    "${tethered[@]}" "$@" &
    if wait $!; then
        kill -HUP "$server"
    else
        echo "the build has failed, so the server runs on as it is" >&2
    fi
done
