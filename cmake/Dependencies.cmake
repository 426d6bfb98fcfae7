# What a game links through Troupe's static libraries. The installed package looks for the same.
set(TROUPE_LINKED_PACKAGES Threads absl "OpenSSL 3" spdlog SQLite3 tomlplusplus)
foreach(package IN LISTS TROUPE_LINKED_PACKAGES)
    separate_arguments(package)
    find_package(${package} REQUIRED)
endforeach()

# prometheus-cpp's CMake package wants its HTTP server and client too, and the others have none in Debian.
set(TROUPE_LINKED_MODULES
    "TroupeHttp cpp-httplib" "TroupeJemalloc jemalloc" "TroupeLua lua5.4-c++" "TroupeNats libnats"
    "TroupePrometheus prometheus-cpp-core")
find_package(PkgConfig REQUIRED)
foreach(module IN LISTS TROUPE_LINKED_MODULES)
    separate_arguments(module)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET GLOBAL)
endforeach()

# These have no file for pkg-config.
set(TROUPE_LINKED_LIBRARIES http_parser wslay)
foreach(library IN LISTS TROUPE_LINKED_LIBRARIES)
    find_library(TROUPE_${library}_LIBRARY ${library} REQUIRED)
    add_library(TroupeFound::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(TroupeFound::${library} PROPERTIES IMPORTED_LOCATION "${TROUPE_${library}_LIBRARY}")
endforeach()

# What is compiled into Troupe, so that an installed one does without it. Asio and cpp-jwt have no CMake package.
find_package(CLI11 REQUIRED)
find_package(FlatBuffers REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
set(TROUPE_COMPILED_IN_TARGETS
    CLI11::CLI11 flatbuffers::flatbuffers glm::glm nlohmann_json::nlohmann_json TroupeSchemas)
set(TROUPE_COMPILED_IN_DEBIAN_PACKAGES
    flatbuffers-compiler libasio-dev libcli11-dev libcpp-jwt-dev libflatbuffers-dev libglm-dev nlohmann-json3-dev)

if(TROUPE_BUILD_TESTS)
    find_package(GTest REQUIRED)
    find_package(benchmark REQUIRED)
    find_package(rapidcheck REQUIRED)
endif()
