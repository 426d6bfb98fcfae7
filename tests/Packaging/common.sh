# shellcheck shell=bash
# What the packaging tests share: a copy of examples/minimal outside the checkout, and a session of that game.

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(realpath "$here/../..")
# shellcheck source=loadtest/common.sh
source "$root/loadtest/common.sh"

game="$scratch/my game"

# A studio's flags, stricter than ours.
strict_flags='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wno-missing-field-initializers -Werror'

# expect TEXT PATTERN
expect() {
    grep -qE -- "$2" <<<"$1" || fail 1 "expected '$2' in: $1"
}

# expect_no TEXT PATTERN
expect_no() {
    ! grep -E -- "$2" <<<"$1" || fail 1 "expected no '$2', and found the above"
}

# await COMMAND...: repeats it until it succeeds.
await() {
    local deadline=$((SECONDS + 60))
    until "$@" &>"$scratch/awaited"; do
        ((SECONDS < deadline)) || fail 1 "waited in vain for $*: $(<"$scratch/awaited")"
        sleep 0.5
    done
}

copy_example() {
    mkdir "$game"
    cp "$root"/examples/minimal/{CMakeLists.txt,*.h,*.cpp} "$game"
}

# configure_game [CMAKE_ARGUMENT...]: with no build type, as a first try has none.
configure_game() {
    cmake -S "$game" -B "$game/build" -DCMAKE_CXX_FLAGS="$strict_flags" "$@"
}

build_game() {
    cmake --build "$game/build" --parallel "$(nproc)"
}

# join NAME [FLAG...]: prints what the game's own client logs and mirrors.
join() {
    "$game/build/minimal-client" --connect "$address" --duration 1 --dump --name "$@" 2>&1 ||
        fail 1 "minimal-client ended with status $?"
}

# Each start finds the data of the last.
start_game_server() {
    # shellcheck disable=SC2016
    start_server sh -c 'exec "$0" "$@" --data "$0.data"' "$game/build/minimal-server"
}

stop_game_server() {
    kill "$server"
    wait "$server"
}

# The steps of docs/tutorial.md.
play_game() {
    local seen
    start_game_server
    seen=$(join Ada --call 'Camper.ServerAddLogs=[4]')
    expect "$seen" 'The fire has 7 logs'
    expect "$seen" '"LogsCarried":6\b'
    seen=$(join Bob)
    expect "$seen" '"Logs":7,"SecondsAlight":[1-9]'
    expect "$seen" '"LogsCarried":10\b'
    "$game/build/minimal-bots" --connect "$address" --count 3 --warmup 0 --duration 0.5
    stop_game_server

    start_game_server
    seen=$(join Ada)
    expect "$seen" '"Logs":7\b'
    expect_no "$seen" '"Logs":3\b'
    expect "$seen" '"LogsCarried":6\b'
    stop_game_server
}
