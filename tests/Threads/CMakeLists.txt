# The `threads` preset builds these alone, under ThreadSanitizer.
troupe_tests(Thread LINK SimulationGame Troupe::Testing Troupe::Transport OpenSSL::Crypto)
# For RAND_set_rand_method, whose successor is a whole provider.
target_compile_definitions(ThreadTests PRIVATE OPENSSL_SUPPRESS_DEPRECATED)
