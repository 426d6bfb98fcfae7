#!/usr/bin/env bash
# Builds and plays examples/minimal with a Troupe that it fetches from a git URL. No other test runs a Troupe that was
# compiled without the optimiser.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

# The files as they are now, committed or not.
repository=$scratch/troupe.git
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --bare --initial-branch=main "$repository"
git -C "$root" --git-dir="$repository" --work-tree=. add --all
git -C "$root" --git-dir="$repository" --work-tree=. -c user.name=Test -c user.email= commit --quiet --message=Troupe

copy_example
sed -i "/^find_package(Troupe REQUIRED)$/c\\
include(FetchContent)\\
FetchContent_Declare(Troupe GIT_REPOSITORY \"file://$repository\" GIT_TAG main)\\
FetchContent_MakeAvailable(Troupe)" "$game/CMakeLists.txt"
configure_game -G Ninja

# Only what the game links is built, and warning flags stay on their own side.
commands=$(ninja -C "$game/build" -t commands)
expect "$commands" 'libTroupeServer\.a'
expect_no "$commands" 'TroupeTesting|TroupeC\.dir|TroupeCrowd|vault|bin/troupe-(server|client|bots|ticket|save)'
expect_no "$(grep -E -- ' -c .*troupe-(src|build)/' <<<"$commands" | grep -v -- ' -w ')" .
expect_no "$(grep -- ' -c .*/Campfire\.cpp' <<<"$commands")" ' -w | -I"?[^-]*_deps/troupe-'

cmake --install "$game/build" --prefix "$scratch/installed"
[[ ! -e $scratch/installed ]] || fail 1 "installing the game installs parts of Troupe"

build_game
play_game
