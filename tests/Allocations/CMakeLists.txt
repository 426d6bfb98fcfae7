# A sanitizer replaces operator new itself.
if(TARGET CrowdAllocations AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    troupe_tests(Allocation LINK CrowdAllocations)
endif()
