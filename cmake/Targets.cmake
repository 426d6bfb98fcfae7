# How Troupe's own targets are declared. Games use TroupeGame.cmake instead.

function(troupe_own_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Headers are most of what the compiler and clang-tidy read, so sources are compiled in batches.
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
        $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Troupe::<name>, from the current folder: dependents see Public/, and only the library itself sees Private/.
function(troupe_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS Private/*.cpp)
    add_library(Troupe${name} STATIC ${sources})
    add_library(Troupe::${name} ALIAS Troupe${name})
    target_include_directories(Troupe${name} PUBLIC Public PRIVATE Private)
    target_link_libraries(Troupe${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    # So that it can be part of a shared library, at no cost to inlining.
    set_target_properties(Troupe${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(Troupe${name} PRIVATE -fno-semantic-interposition)
    troupe_own_target(Troupe${name})
endfunction()

# Lets a test or benchmark include the Private/ headers of Troupe::<name>.
function(troupe_reach_inside target name)
    target_link_libraries(${target} PRIVATE
        Troupe::${name} $<BUILD_INTERFACE:$<TARGET_PROPERTY:Troupe${name},LINK_LIBRARIES>>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:Troupe${name},SOURCE_DIR>/Private)
endfunction()

# <name>Tests, from the current folder's sources. INSIDE names the libraries whose private headers they include.
function(troupe_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;INSIDE")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}Tests ${sources})
    target_link_libraries(${name}Tests PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
    # Test bodies gain nothing from the optimiser, and they are most of the build.
    # In a batch, g++ takes every source for a header, where a fixture in an anonymous namespace would be a fault.
    target_compile_options(${name}Tests PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(library IN LISTS arg_INSIDE)
        troupe_reach_inside(${name}Tests ${library})
    endforeach()
    troupe_own_target(${name}Tests)
    gtest_discover_tests(${name}Tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()
