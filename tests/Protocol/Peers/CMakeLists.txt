troupe_tests(Peers LINK Troupe::Testing Troupe::Protocol Troupe::Transport OpenSSL::Crypto)
troupe_reflect(PeersTests HEADERS Chests.h)
target_compile_definitions(PeersTests PRIVATE
    TROUPE_SOURCE="${PROJECT_SOURCE_DIR}" TROUPE_FLATC="$<TARGET_FILE:flatbuffers::flatc>")
