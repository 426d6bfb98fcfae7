troupe_tests(Flow LINK Troupe::Testing)
troupe_reflect(FlowTests HEADERS Performers.h)
