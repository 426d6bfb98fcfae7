troupe_library(Object PUBLIC Troupe::Core PRIVATE absl::btree absl::flat_hash_map absl::strings)

# An object is built in zeroed memory, so that a member without an initialiser starts at zero. Left to itself, g++
# assumes that whatever memory held before a constructor ran is of no interest.
target_compile_options(TroupeObject PUBLIC $<$<CXX_COMPILER_ID:GNU>:-fno-lifetime-dse>)
