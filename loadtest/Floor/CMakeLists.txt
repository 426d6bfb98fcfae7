pkg_check_modules(TroupeSodium REQUIRED IMPORTED_TARGET libsodium)

add_executable(troupe-floor Ciphers.cpp Floor.cpp)
target_link_libraries(troupe-floor PRIVATE Troupe::Program OpenSSL::Crypto PkgConfig::TroupeSodium Threads::Threads)
troupe_own_target(troupe-floor)
