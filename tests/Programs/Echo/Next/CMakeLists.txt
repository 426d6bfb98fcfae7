# A later build of echo, to reload into.
troupe_add_game(echo-next MODE Echo::AEchoMode HEADERS EchoNext.h LEVELS ../Canyon.toml)
troupe_own_target(echo-next)
set_target_properties(echo-next-client echo-next-bots PROPERTIES EXCLUDE_FROM_ALL ON)
