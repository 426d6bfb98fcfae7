troupe_library(BotsMain PUBLIC Troupe::Program PRIVATE Troupe::Bots Troupe::ClientCommon Troupe::Swarm
    PkgConfig::TroupeJemalloc)

if(TROUPE_BUILD_PROGRAMS)
    add_executable(troupe-bots)
    target_link_libraries(troupe-bots PRIVATE TroupeStockGames Troupe::BotsMain)
endif()
