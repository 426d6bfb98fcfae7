troupe_tests(Saves LINK Troupe::Testing Troupe::Transport INSIDE Saves)
troupe_reflect(SavesTests HEADERS SavedGame.h Versions.h)
target_compile_definitions(SavesTests PRIVATE TROUPE_SAVES="${CMAKE_CURRENT_SOURCE_DIR}")
