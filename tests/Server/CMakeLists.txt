troupe_tests(Server INSIDE Server)
troupe_reflect(ServerTests HEADERS BusyMode.h)
