troupe_library(World PUBLIC Troupe::Object PRIVATE absl::flat_hash_map absl::strings)

file(GLOB headers CONFIGURE_DEPENDS Public/Troupe/World/*.h)
troupe_reflect(TroupeWorld HEADERS ${headers} Public/Troupe/Internal/ActorFlow.h)
