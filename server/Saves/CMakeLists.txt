troupe_library(Saves
    PUBLIC Troupe::World
    PRIVATE TroupeSchemas absl::flat_hash_map absl::flat_hash_set absl::strings OpenSSL::Crypto SQLite::SQLite3
        Threads::Threads)

if(TROUPE_BUILD_PROGRAMS)
    add_executable(troupe-save Program/Main.cpp)
    target_link_libraries(troupe-save PRIVATE Troupe::Program Troupe::Saves)
    troupe_own_target(troupe-save)
endif()
