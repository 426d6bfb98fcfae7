troupe_library(Editor PUBLIC Troupe::World PRIVATE Troupe::Levels Troupe::Scripts absl::flat_hash_map absl::strings)
