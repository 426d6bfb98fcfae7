# How Troupe behaves inside another project, which took it in with FetchContent or add_subdirectory.

# Only what that project links gets built.
if(NOT TROUPE_BUILD_PROGRAMS AND NOT TROUPE_BUILD_TESTS)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
endif()

# Its warning flags are meant for its own code: they apply neither to our sources nor to our headers.
if(NOT TROUPE_WARNINGS_AS_ERRORS)
    add_compile_options(-w)
    set_property(DIRECTORY PROPERTY SYSTEM TRUE)
endif()
