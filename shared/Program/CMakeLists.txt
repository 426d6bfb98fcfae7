troupe_library(Program PUBLIC Troupe::Core PRIVATE CLI11::CLI11 absl::strings absl::str_format tomlplusplus::tomlplusplus)
set_source_files_properties(Private/CommandLine.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}")
