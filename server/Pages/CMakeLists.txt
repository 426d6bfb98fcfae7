troupe_library(Pages)

# The pages are committed as built, so that no C++ build needs Node.js.
set(folder "${CMAKE_CURRENT_SOURCE_DIR}/built")
set(table "${CMAKE_CURRENT_BINARY_DIR}/PageFiles.generated.cpp")
file(GLOB files CONFIGURE_DEPENDS "${folder}/*/*.html" "${folder}/*/*.js" "${folder}/*/*.css")
add_custom_command(
    OUTPUT "${table}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${table}" "-DFOLDER=${folder}" "-DFILES=${files}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake"
    DEPENDS Embed.cmake ${files}
    COMMENT "Embedding the web pages"
    VERBATIM)
target_sources(TroupePages PRIVATE "${table}")
set_source_files_properties("${table}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
