cmake_minimum_required(VERSION 3.25)
project(Troupe VERSION 0.1.0 LANGUAGES CXX)

option(TROUPE_WARNINGS_AS_ERRORS "Fail the build on a warning in Troupe's own code" OFF)
option(TROUPE_BUILD_PROGRAMS "Build the stock programs and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TESTS "Build Troupe's tests and benchmarks" OFF)
option(TROUPE_BUILD_FUZZERS "With the tests, link the fuzz targets with libFuzzer" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/TroupeReflect.cmake)
include(cmake/TroupeGame.cmake)

add_subdirectory(shared/Core)
add_subdirectory(shared/Object)
add_subdirectory(shared/World)
add_subdirectory(shared/Protocol)
add_subdirectory(shared/Transport)
add_subdirectory(shared/HeaderTool)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tests/Fixture)

add_subdirectory(shared/Program)
add_subdirectory(server/Program)
add_subdirectory(client/Program)
add_subdirectory(loadtest)

if(TROUPE_BUILD_PROGRAMS)
    add_subdirectory(examples)
endif()

if(TROUPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
