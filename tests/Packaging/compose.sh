#!/usr/bin/env bash
# Runs docker/compose.yaml as a project of its own on free ports, but for the zones' own, and joins it with
# build/release/bin/troupe-client. It needs a Docker engine, so ctest leaves it out.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"
need_programs troupe-client troupe-server

export GAME_PORT=0 WEB_PORT=0 ADMIN_PORT=0 PROMETHEUS_PORT=0 BOTS=5
compose() {
    docker compose --file "$root/docker/compose.yaml" --project-name "troupe-test-$$" --profile metrics \
        --profile cluster "$@"
}
trap 'compose down --volumes --rmi local; clean_up' EXIT

# Prints an actor a line.
join_as_ada() {
    "$bin/troupe-client" --connect "$(compose port --protocol udp server 7777)" --name Ada --duration 1 --dump "$@" |
        sed 's/{"id"/\n&/g'
}

are_all_bots_in() {
    [[ $(join_as_ada | grep -o '"Bot-[^"]*"' | sort -u | wc -l) == $((3 * BOTS)) ]]
}

list_players() {
    join_as_ada | grep -oP '"id":"\d+","class":"AArenaPlayerState"|"PlayerNamePrivate":"[^"]*"' | paste - - | sort
}

is_scraped() {
    compose exec -T prometheus promtool query instant http://127.0.0.1:9090 troupe_connections | grep -E '=> 1[56] '
}

has_somebody_travelled() {
    "$bin/troupe-client" --connect 127.0.0.1:7797 --name Ada --duration 1 --dump | grep '"PlayerNamePrivate":"Bot'
}

compose up --detach --build --scale bots=3
expect "$(compose exec -T server id -u)" '^10001$'
expect "$(compose port server 7780)" '^127\.0\.0\.1:'
expect "$(compose port --protocol udp server 7777)" '^127\.0\.0\.1:'
"$bin/troupe-server" --health-check --admin "$(compose port server 7780)"
expect "$(curl --fail --silent "http://$(compose port server 7778)/")" 'page\.js'
expect "$(curl --fail --silent "http://$(compose port server 7780)/editor/")" 'page\.js'
await are_all_bots_in
await is_scraped
await has_somebody_travelled
expect "$(curl --fail --silent http://127.0.0.1:7788/)" 'page\.js'

expect "$(join_as_ada)" '"class":"AGladiator".*"Counts":'
list_players >"$scratch/before"
expect "$(wc -l <"$scratch/before")" '^16$'

compose restart server
await are_all_bots_in
list_players | diff "$scratch/before" -

compose stop bots
expect "$(compose ps --all --format '{{.ExitCode}}' bots | tr -d '\n')" '^000$'
log=$(compose logs bots)
expect "$log" "measured for .* $BOTS of $BOTS connected, 0 failed, .* 0 mismatches"
expect_no "$log" '[1-9][0-9]* (failed|mismatches)|troupe-bots:'
echo "The session ran, kept its world, and had players travel between zones."
