add_executable(troupe-floor Floor.cpp)
target_link_libraries(troupe-floor PRIVATE Troupe::Program OpenSSL::Crypto Threads::Threads)
troupe_own_target(troupe-floor)
