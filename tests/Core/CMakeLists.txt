troupe_tests(Core LINK Troupe::Core rapidcheck)
