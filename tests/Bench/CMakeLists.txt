if(NOT TROUPE_BUILD_PROGRAMS)
    return()
endif()

find_program(TROUPE_PYTHON python3 REQUIRED)
foreach(module IN ITEMS judging command)
    add_test(NAME Bench.${module} COMMAND ${TROUPE_PYTHON} -B -m unittest -v test_${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(TEST Bench.${module} PROPERTY TIMEOUT 300)
    set_property(TEST Bench.${module} PROPERTY ENVIRONMENT
        TROUPE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PYTHONPATH=${PROJECT_SOURCE_DIR}/loadtest)
endforeach()
