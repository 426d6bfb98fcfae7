add_subdirectory(arena)
troupe_own_target(arena)
troupe_own_target(arena.programs)

add_subdirectory(vault)
troupe_own_target(vault)
troupe_own_target(vault.programs)

# A project of its own, which tests/Packaging builds as one. It is here for the linter.
add_subdirectory(minimal EXCLUDE_FROM_ALL)
troupe_own_target(minimal)
