troupe_library(Core PRIVATE spdlog::spdlog glm::glm nlohmann_json::nlohmann_json absl::strings)
