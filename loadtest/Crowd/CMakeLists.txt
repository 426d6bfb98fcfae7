troupe_game_library(TroupeCrowd
    HEADERS CrowdBot.h CrowdMode.h CrowdPawn.h
    SOURCES CrowdBot.cpp CrowdMode.cpp CrowdPawn.cpp)
target_link_libraries(TroupeCrowd PUBLIC Troupe::Bots)
troupe_own_target(TroupeCrowd)
