#!/usr/bin/env bash
# Makes an image of examples/minimal as docs/docker.md says, from what `./dev package` made, and joins it from the host.
# It needs a Docker engine, so ctest leaves it out.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"
need_programs troupe-client

name=troupe-test-$$
trap 'docker rm --force "$name"; docker rmi "$name"; clean_up' EXIT

copy_example
cp "$root/examples/minimal/Dockerfile" "$bin"/../troupe_*.deb "$game"
docker build --file "$root/docker/Dockerfile" --target runtime --tag troupe-runtime "$root"
docker build --tag "$name" "$game"
docker run --detach --name "$name" --publish 127.0.0.1::7777/udp "$name"

is_healthy() {
    [[ $(docker inspect --format '{{.State.Health.Status}}' "$name") == healthy ]]
}

await is_healthy
address=$(docker port "$name" 7777/udp)
seen=$("$bin/troupe-client" --connect "$address" --call 'Camper.ServerAddLogs=[4]' --duration 1 --dump)
expect "$seen" '"Logs":7\b'
echo "The image was built, and replicates."
