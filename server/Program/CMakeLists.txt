troupe_library(ServerMain PUBLIC Troupe::Program PRIVATE Troupe::Admin Troupe::Cluster Troupe::Scripts Troupe::Transport absl::strings
    absl::str_format PkgConfig::TroupeJemalloc)

if(TROUPE_BUILD_PROGRAMS)
    add_executable(troupe-server)
    target_link_libraries(troupe-server PRIVATE TroupeStockGames Troupe::ServerMain)

    add_executable(troupe-ticket Ticket/Main.cpp)
    target_link_libraries(troupe-ticket PRIVATE Troupe::Program Troupe::Transport)
    troupe_own_target(troupe-ticket)
endif()
