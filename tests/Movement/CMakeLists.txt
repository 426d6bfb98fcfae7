troupe_tests(Movement LINK Troupe::Testing)
troupe_reflect(MovementTests HEADERS Runners.h)
