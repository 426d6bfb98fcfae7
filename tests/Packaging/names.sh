#!/usr/bin/env bash
# Checks that no two of Troupe's types have one name. A linker merges their inline functions without a word, and whether
# that crashes depends on the flags that a game builds Troupe with.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../.."

# shellcheck disable=SC2016
find client loadtest server shared tests/Fixture -name node_modules -prune -o \( -name '*.h' -o -name '*.cpp' \) \
    -print0 | xargs --null awk '
    FNR == 1 { scope = "" }
    /^namespace/ { scope = $2 ? $2 : FILENAME }
    /^(class|struct) [A-Za-z0-9]+( final)?( :.*)?$/ {
        name = scope "::" $2
        if (name in home) { print name " is in " home[name] " and in " FILENAME; clashes++ }
        home[name] = FILENAME
    }
    END { exit clashes > 0 }
'
