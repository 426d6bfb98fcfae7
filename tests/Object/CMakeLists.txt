troupe_tests(Object LINK Troupe::Object)
troupe_reflect(ObjectTests HEADERS Inventory.h)

# The constructors run from here, and only an optimiser would discard the zeroes that they start from.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/ObjectTests.generated/Inventory.generated.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
