
# Added to a copy of examples/minimal: the other ways in which a studio links Troupe.
add_executable(camp-test CampTest.cpp)
target_link_libraries(camp-test PRIVATE minimal Troupe::Testing)

add_executable(own-loop OwnLoop.cpp)
target_link_libraries(own-loop PRIVATE minimal Troupe::Client Troupe::Server)
