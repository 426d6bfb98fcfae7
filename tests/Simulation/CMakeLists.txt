# The fuzz targets play this game too.
add_library(SimulationGame OBJECT SimActors.cpp Writes.cpp)
target_link_libraries(SimulationGame PUBLIC Troupe::World)
target_include_directories(SimulationGame PUBLIC .)
troupe_reflect(SimulationGame HEADERS SimActors.h)
troupe_own_target(SimulationGame)

add_executable(troupe-simulation Main.cpp Model.cpp Simulation.cpp Snapshot.cpp Walkers.cpp)
target_link_libraries(troupe-simulation PRIVATE SimulationGame Troupe::Testing)
troupe_own_target(troupe-simulation)

foreach(first RANGE 1 251 50)
    add_test(NAME Simulation.KeepsEveryPromiseFromSeed${first} COMMAND troupe-simulation ${first} 50)
endforeach()
