add_subdirectory(Bots)
add_subdirectory(Program)

if(TROUPE_BUILD_PROGRAMS)
    add_subdirectory(Crowd)
    add_subdirectory(Floor)
    if(TROUPE_BUILD_TESTS)
        add_subdirectory(Benchmarks)
    endif()

    add_library(TroupeStockGames OBJECT StockGames.cpp)
    target_link_libraries(TroupeStockGames PUBLIC arena TroupeCrowd Troupe::Program)
    troupe_own_target(TroupeStockGames)
endif()
