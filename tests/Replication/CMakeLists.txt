troupe_tests(Replication LINK Troupe::Testing Troupe::Transport OpenSSL::Crypto)
troupe_reflect(ReplicationTests HEADERS Actors.h Payloads.h)
