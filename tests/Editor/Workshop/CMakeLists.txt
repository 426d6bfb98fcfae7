# The game that the editor is tested on, by EditorTests and in a browser.
troupe_add_game(workshop MODE AWorkshopMode HEADERS Workshop.h SOURCES Workshop.cpp LEVELS Bench.toml)
troupe_own_target(workshop)
set_target_properties(workshop-client workshop-bots PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_options(workshop PRIVATE -O0)
