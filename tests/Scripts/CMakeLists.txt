troupe_tests(Scripts LINK Troupe::Testing Troupe::Saves Troupe::Scripts Troupe::Transport)
troupe_reflect(ScriptsTests HEADERS Zoo.h)
target_compile_definitions(ScriptsTests PRIVATE TROUPE_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}")
