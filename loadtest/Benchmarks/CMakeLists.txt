file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe-benchmarks ${sources})
troupe_reflect(troupe-benchmarks HEADERS Crate.h Drifter.h Knot.h)
target_link_libraries(troupe-benchmarks
    PRIVATE TroupeCrowd Troupe::Scripts benchmark::benchmark_main PkgConfig::TroupeJemalloc)
troupe_reach_inside(troupe-benchmarks Server)
troupe_reach_inside(troupe-benchmarks Client)
troupe_reach_inside(troupe-benchmarks Transport)
troupe_own_target(troupe-benchmarks)

add_subdirectory(Allocations)
