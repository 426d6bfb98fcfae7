troupe_tests(Editor LINK workshop Troupe::Testing INSIDE Admin)
