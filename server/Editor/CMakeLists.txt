troupe_library(Editor PUBLIC Troupe::World PRIVATE Troupe::Levels absl::flat_hash_map absl::strings)
