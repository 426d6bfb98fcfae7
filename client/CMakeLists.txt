troupe_library(Client
    PUBLIC Troupe::World
    PRIVATE Troupe::Protocol Troupe::Transport TroupeSchemas absl::flat_hash_map)

add_subdirectory(C)
