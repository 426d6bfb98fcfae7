if(NOT TROUPE_BUILD_PROGRAMS)
    return()
endif()

troupe_tests(Arena LINK arena Troupe::Testing)
target_compile_definitions(ArenaTests PRIVATE TROUPE_SOURCE="${PROJECT_SOURCE_DIR}")
