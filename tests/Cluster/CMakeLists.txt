if(NOT TROUPE_BUILD_PROGRAMS)
    return()
endif()

troupe_tests(Cluster LINK trek Troupe::Client Troupe::Protocol Troupe::Server INSIDE Admin Cluster)
target_sources(ClusterTests PRIVATE ../Programs/Process.cpp)
target_compile_definitions(ClusterTests PRIVATE
    TROUPE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" TROUPE_CLUSTER="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(ClusterTests trek-server troupe-server troupe-client troupe-bots)
