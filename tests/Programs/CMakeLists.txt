if(NOT TROUPE_BUILD_PROGRAMS)
    return()
endif()

# Through a library in between, which is the hardest case for classes that nothing refers to.
add_library(VaultIndirectly INTERFACE)
target_link_libraries(VaultIndirectly INTERFACE vault)

troupe_tests(Programs LINK VaultIndirectly INSIDE Admin)
target_compile_definitions(ProgramsTests PRIVATE
    TROUPE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" TROUPE_SOURCE="${PROJECT_SOURCE_DIR}" TROUPE_CMAKE="${CMAKE_COMMAND}")
add_dependencies(ProgramsTests troupe-server troupe-client troupe-bots troupe-save troupe-ticket troupe-floor
    vault-server vault-client vault-bots echo-server echo-bots echo-next-server)
