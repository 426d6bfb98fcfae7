troupe_tests(Levels LINK Troupe::Testing absl::strings)
troupe_reflect(LevelsTests HEADERS Trail.h)
troupe_embed_files(LevelsTests ATrailMode Levels toml Levels/Meadow.toml Levels/Cave.toml)
target_compile_definitions(LevelsTests PRIVATE TROUPE_LEVELS="${CMAKE_CURRENT_SOURCE_DIR}")
