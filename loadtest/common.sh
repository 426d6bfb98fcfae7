# shellcheck shell=bash
# What demo.sh and soak.sh share: a scratch folder and child processes that never outlive the script.

bin=${TROUPE_BIN:-$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../build/release/bin}
scratch=$(mktemp -d)

# Runs a program that is stopped even if the script is killed outright.
tethered=(setpriv --pdeathsig TERM)

clean_up() {
    local children
    mapfile -t children < <(jobs -p)
    ((${#children[@]} == 0)) || kill "${children[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# fail STATUS MESSAGE
fail() {
    printf '%s: %s\n' "${0##*/}" "$2" >&2
    exit "$1"
}

# need_count FLAG VALUE
need_count() {
    [[ $2 =~ ^[1-9][0-9]{0,4}$ ]] || fail 2 "$1: '$2' is not a whole number from 1 to 99999"
}

need_programs() {
    local program
    for program; do
        [[ -x $bin/$program ]] || fail 1 "there is no $bin/$program: run ./dev build"
    done
}

# start_server COMMAND...: starts it afresh on a free loopback port, and sets `server` to its process and `address`.
# Its admin port and its port for browsers are off, unless `http` is an address for them.
start_server() {
    local log=$scratch/server.log
    : >"$log"
    "${tethered[@]}" "$@" --listen 127.0.0.1:0 --admin "${http:-off}" --ws "${http:-off}" \
        --data "$(mktemp -d -p "$scratch")" 2>"$log" &
    server=$!
    address=
    until [[ $address ]]; do
        kill -0 "$server" 2>/dev/null || fail 1 "the server did not start: $(<"$log")"
        sleep 0.02
        address=$(sed -n 's/.*listening on \([^,]*\),.*/\1/p' "$log")
    done
}
