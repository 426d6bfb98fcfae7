# The game that clusters are tested on.
troupe_add_game(trek MODE ATrekMode HEADERS Trek.h SOURCES Audit.cpp Trek.cpp)
troupe_own_target(trek)
set_target_properties(trek-client trek-bots PROPERTIES EXCLUDE_FROM_ALL ON)
