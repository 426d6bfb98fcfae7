#!/usr/bin/env bash
# Usage: deb.sh BUILD_DIR
# Makes the .deb of that build, and checks its Depends and docker/runtime.packages against what Troupe links.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release || fail 77 "the package names are those of Debian 12"

one_name_a_line() {
    sed 's/ ([^)]*)//g; s/, /\n/g'
}

cpack --config "$1/CPackConfig.cmake" -B "$scratch"
dpkg-deb --extract "$scratch"/troupe_*.deb "$scratch/root"
dpkg-deb --field "$scratch"/troupe_*.deb Depends | one_name_a_line >"$scratch/depends"

# dpkg-shlibdeps has added what the programs load.
expect "$(<"$scratch/depends")" '^libssl3$'
# shellcheck disable=SC2016
xargs dpkg-query --show --showformat='${Package}, ${Provides}\n' <"$root/docker/runtime.packages" |
    one_name_a_line >"$scratch/runtime"
! grep -vxF -f "$root/docker/build.packages" -f "$scratch/runtime" "$scratch/depends" ||
    fail 1 "docker/runtime.packages lacks the above"

# Every tool and library that a game's build names comes with one of the dependencies.
copy_example
configure_game -G 'Unix Makefiles' -DCMAKE_PREFIX_PATH="$scratch/root/usr"
xargs apt-cache depends --recurse --installed --important <"$scratch/depends" | grep '^[a-z]' | sort -u |
    xargs dpkg-query --listfiles 2>/dev/null >"$scratch/brought" || true
needed=$({
    cat "$game"/build/CMakeFiles/minimal-*.dir/link.txt
    grep -E '^(CMAKE_MAKE_PROGRAM|PKG_CONFIG_EXECUTABLE|\w+_DIR):' "$game/build/CMakeCache.txt"
} | grep -oP '(?<=[ =])/usr/[^ ]+' | xargs realpath | sort -u)
expect "$needed" 'libssl'
! grep -vxF -f "$scratch/brought" <<<"$needed" || fail 1 "no dependency of the .deb brings the above"
