add_subdirectory(Cluster)
add_subdirectory(Editor)
add_subdirectory(Levels)
add_subdirectory(Pages)
add_subdirectory(Saves)
add_subdirectory(Scripts)

troupe_library(Server
    PUBLIC Troupe::World
    PRIVATE Troupe::Cluster Troupe::Levels Troupe::Pages Troupe::Protocol Troupe::Saves Troupe::Scripts
        Troupe::Transport absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::inlined_vector
        absl::str_format Threads::Threads)

add_subdirectory(Admin)
