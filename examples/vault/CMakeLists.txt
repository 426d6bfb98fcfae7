troupe_add_game(vault MODE AVaultMode BOT UVaultBot
    HEADERS Chest.h VaultBot.h VaultMode.h
    SOURCES Chest.cpp VaultBot.cpp VaultMode.cpp)
