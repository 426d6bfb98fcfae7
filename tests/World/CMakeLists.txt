troupe_tests(World LINK Troupe::World)
troupe_reflect(WorldTests HEADERS Witnesses.h)
