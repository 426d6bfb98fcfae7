troupe_tests(Vectors LINK Troupe::Testing)
troupe_reflect(VectorsTests HEADERS Courier.h ../Replication/Payloads.h)
target_compile_definitions(VectorsTests PRIVATE TROUPE_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}")
