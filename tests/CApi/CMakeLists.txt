if(NOT TROUPE_BUILD_PROGRAMS)
    return()
endif()

enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
# The presets give flags for C++ alone, and a sanitised library needs a sanitised program.
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
set(CMAKE_C_FLAGS_${config} "${CMAKE_CXX_FLAGS_${config}}")

troupe_add_game(sampler MODE ASamplerMode HEADERS Sampler.h ../Replication/Payloads.h SOURCES Sampler.cpp)
troupe_own_target(sampler)
set_target_properties(sampler-client sampler-bots PROPERTIES EXCLUDE_FROM_ALL ON)

function(troupe_c_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE Troupe::C)
    target_compile_options(${name} PRIVATE -pedantic-errors -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes
        $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

troupe_c_program(CApiTests Harness.c HostTests.c MisuseTests.c PlayTests.c)
target_compile_definitions(CApiTests PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(CApiTests PRIVATE OpenSSL::Crypto Threads::Threads)

troupe_c_program(troupe-c-benchmark Benchmark.c)
target_compile_definitions(troupe-c-benchmark PRIVATE _POSIX_C_SOURCE=200809L)

# The guide's examples, as they stand there.
set(guide ${PROJECT_SOURCE_DIR}/docs/c-interface.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guide})
file(READ ${guide} text)
foreach(language IN ITEMS c python)
    string(REGEX MATCH "```${language}\n([^`]*)```" block "${text}")
    file(CONFIGURE OUTPUT Example.${language} CONTENT "@CMAKE_MATCH_1@" @ONLY)
endforeach()
troupe_c_program(CApiExample ${CMAKE_CURRENT_BINARY_DIR}/Example.c)

add_dependencies(CApiTests CApiExample sampler-server vault-server)

find_program(TROUPE_PYTHON python3 REQUIRED)
foreach(module IN ITEMS c ctypes guide)
    add_test(NAME CApi.${module} COMMAND ${TROUPE_PYTHON} -B -m unittest -v test_${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(TEST CApi.${module} PROPERTY TIMEOUT 300)
    set_property(TEST CApi.${module} PROPERTY ENVIRONMENT TROUPE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        LD_LIBRARY_PATH=$<TARGET_FILE_DIR:TroupeC> PYTHON_EXAMPLE=${CMAKE_CURRENT_BINARY_DIR}/Example.python)
endforeach()

# Python can load a sanitised library only if ASan is there first, and finds C++'s exceptions when it starts.
if(CMAKE_CXX_FLAGS_${config} MATCHES "-fsanitize=address")
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
        OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
    set_property(TEST CApi.ctypes CApi.guide APPEND PROPERTY ENVIRONMENT
        LD_PRELOAD=${asan}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0)
endif()
