troupe_tests(Movement LINK Troupe::Testing Troupe::Protocol)
troupe_reflect(MovementTests HEADERS Runners.h)
