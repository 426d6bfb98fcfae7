add_subdirectory(Common)

troupe_library(ClientMain PUBLIC Troupe::Program PRIVATE Troupe::ClientCommon absl::strings absl::str_format)

if(TROUPE_BUILD_PROGRAMS)
    add_executable(troupe-client NoGames.cpp)
    target_link_libraries(troupe-client PRIVATE Troupe::ClientMain)
    troupe_own_target(troupe-client)
endif()
