troupe_tests(Admin LINK Troupe::Testing INSIDE Admin)
