cmake_minimum_required(VERSION 3.25)
project(Troupe VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Authoritative game server with Unreal's programming model")

option(TROUPE_WARNINGS_AS_ERRORS "Fail the build on a warning in Troupe's own code" OFF)
option(TROUPE_BUILD_PROGRAMS "Build the stock programs and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TESTS "Build Troupe's tests and benchmarks" OFF)
option(TROUPE_BUILD_FUZZERS "With the tests, link the fuzz targets with libFuzzer" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT PROJECT_IS_TOP_LEVEL)
    include(cmake/Subproject.cmake)
elseif(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# For the rest of this build, find_package(Troupe) is met by the targets below.
include(CMakePackageConfigHelpers)
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/troupe-config.cmake)
write_basic_package_version_file(${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/troupe-config-version.cmake
    COMPATIBILITY SameMinorVersion)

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

# Whatever is declared above this line gets installed.
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
    include(cmake/Debian.cmake)
endif()

if(TROUPE_BUILD_PROGRAMS)
    add_subdirectory(examples)
endif()

if(TROUPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
