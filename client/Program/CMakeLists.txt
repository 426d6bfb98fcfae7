add_subdirectory(Common)
add_subdirectory(Hud)

troupe_library(ClientMain PUBLIC Troupe::Program PRIVATE Troupe::ClientCommon Troupe::Hud absl::strings absl::str_format)

if(TROUPE_BUILD_PROGRAMS)
    add_executable(troupe-client)
    target_link_libraries(troupe-client PRIVATE TroupeStockGames Troupe::ClientMain)
endif()
