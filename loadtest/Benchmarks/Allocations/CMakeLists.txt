# It replaces operator new, so it stays out of the programs that measure time.
add_library(CrowdAllocations OBJECT AllocationCounter.cpp CrowdAllocations.cpp LockstepUdp.cpp)
target_include_directories(CrowdAllocations PUBLIC . PRIVATE ..)
target_link_libraries(CrowdAllocations PUBLIC
    TroupeCrowd Troupe::Client Troupe::Server Troupe::Transport absl::symbolize OpenSSL::Crypto)
troupe_own_target(CrowdAllocations)
# Where g++ can see both, it takes the replaced operators for a mismatched pair.
set_source_files_properties(AllocationCounter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(troupe-allocations AllocationBenchmark.cpp)
target_link_libraries(troupe-allocations PRIVATE CrowdAllocations benchmark::benchmark_main)
troupe_own_target(troupe-allocations)
