troupe_tests(HeaderTool LINK Troupe::Object INSIDE HeaderTool)
troupe_reflect(HeaderToolTests HEADERS Awkward.h Key.h StandIns.h)

set_property(SOURCE BuildTests.cpp PROPERTY COMPILE_DEFINITIONS
    TROUPE_HEADER_TOOL="$<TARGET_FILE:troupe-header-tool>"
    TROUPE_SHARED="${PROJECT_SOURCE_DIR}/shared"
    TROUPE_COMPILER="${CMAKE_CXX_COMPILER}"
    TROUPE_CMAKE="${CMAKE_COMMAND}")
add_dependencies(HeaderToolTests troupe-header-tool)
