#!/usr/bin/env bash
# Usage: installed.sh BUILD_DIR
# Installs that build, moves the result, and builds and plays examples/minimal against it.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

build=$(realpath "$1")
prefix="$scratch/moved here"
cmake --install "$build" --prefix "$scratch/installed" >/dev/null
mv "$scratch/installed" "$prefix"
! grep -rIlF -e "$root/" -e "$build/" -e "$scratch/" "$prefix" || fail 1 "these files name a place that may be gone"

for program in server client bots ticket save; do
    "$prefix/bin/troupe-$program" --version
done
diff -r "$root/schemas" "$prefix/share/troupe/schemas"

copy_example
cp "$here"/*.cpp "$game"
cat "$here/Consumers.cmake" >>"$game/CMakeLists.txt"
configure_game -DCMAKE_PREFIX_PATH="$prefix"
build_game
play_game
expect "$("$game/build/camp-test")" '^Bob sees 13 logs$'
expect "$("$game/build/own-loop")" '^the client sees 42 logs$'

# A project that knows no C++.
renderer=$scratch/renderer
mkdir "$renderer"
cp "$here/Renderer.c" "$renderer"
cp "$here/Renderer.cmake" "$renderer/CMakeLists.txt"
cmake -S "$renderer" -B "$renderer/build" -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$renderer/build"
start_game_server
expect "$("$renderer/build/renderer" "$address")" '^C sees 7 logs$'
stop_game_server
