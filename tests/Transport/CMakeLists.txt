troupe_tests(Transport INSIDE Transport)
