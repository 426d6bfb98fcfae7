file(GLOB sources CONFIGURE_DEPENDS Private/*.cpp)
add_library(TroupeC SHARED ${sources})
add_library(Troupe::C ALIAS TroupeC)
target_include_directories(TroupeC PUBLIC Public PRIVATE Private)
target_link_libraries(TroupeC PRIVATE Troupe::Client Troupe::Protocol OpenSSL::Crypto)
target_compile_options(TroupeC PRIVATE -fno-semantic-interposition)
troupe_own_target(TroupeC)

# It is never unloaded, because it keeps state for each of the host's threads.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Private/Exports.map)
target_link_options(TroupeC PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,nodelete)

# The second number of VERSION is TROUPE_API_LEVEL. Whatever links the library needs no C++.
set_target_properties(TroupeC PROPERTIES
    OUTPUT_NAME troupe SOVERSION 1 VERSION 1.2
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LINK_DEPENDS ${exports}
    INTERFACE_COMPILE_FEATURES "")
