troupe_library(Scripts
    PUBLIC Troupe::World
    PRIVATE Troupe::Levels PkgConfig::TroupeLua absl::flat_hash_map absl::function_ref absl::strings Threads::Threads)
troupe_reflect(TroupeScripts HEADERS Private/ActorLibrary.h Private/ValueLibrary.h)
