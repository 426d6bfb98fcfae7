troupe_tests(Server LINK Troupe::Testing INSIDE Server)
troupe_reflect(ServerTests HEADERS BusyMode.h RollCall.h)
