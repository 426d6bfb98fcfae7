troupe_add_game(echo MODE Echo::AEchoMode BOT Echo::UClumsyBot HEADERS Echo.h SOURCES Echo.cpp LEVELS Canyon.toml)
troupe_own_target(echo)
