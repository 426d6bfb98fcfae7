add_subdirectory(vault)
troupe_own_target(vault)
troupe_own_target(vault.programs)
