troupe_library(Levels PUBLIC Troupe::World PRIVATE absl::strings tomlplusplus::tomlplusplus)
