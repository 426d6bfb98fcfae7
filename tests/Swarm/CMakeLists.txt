if(TROUPE_BUILD_PROGRAMS)
    troupe_tests(Swarm LINK TroupeCrowd Troupe::Server INSIDE Swarm)
endif()
