# No server can start in a program with the classes of Unsendable.h, so the tests that need one are in Peers/.
troupe_tests(Protocol LINK Troupe::Protocol Troupe::Transport)
troupe_reflect(ProtocolTests HEADERS Unsendable.h)
