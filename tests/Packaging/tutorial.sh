#!/usr/bin/env bash
# Checks that docs/tutorial.md shows each file of examples/minimal as it is, and no other code, and that
# docs/docker.md shows its Dockerfile.
set -euo pipefail
# shellcheck source=tests/Packaging/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

# A block of code belongs to the file that is named, in bold, above it.
mkdir "$scratch/tutorial"
awk -v folder="$scratch/tutorial" '
    /^\*\*[A-Za-z.]+\*\*$/ { name = $0; gsub(/\*/, "", name) }
    /^```$/ { file = "" }
    file { print > file }
    /^```(cpp|cmake)$/ { file = folder "/" (name ? name : "unnamed"); name = "" }
' "$root/docs/tutorial.md"

copy_example
diff --recursive --unified "$game" "$scratch/tutorial"

# shellcheck disable=SC2016
sed -n '/^```dockerfile$/,/^```$/{/^```/!p}' "$root/docs/docker.md" |
    diff --unified "$root/examples/minimal/Dockerfile" -
