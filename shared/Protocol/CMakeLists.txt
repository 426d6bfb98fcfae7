file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/Schemas)
list(TRANSFORM schemas REPLACE ".*/(.*)\\.fbs" "${generated}/\\1_generated.h" OUTPUT_VARIABLE headers)
add_custom_command(
    OUTPUT ${headers}
    COMMAND flatbuffers::flatc --cpp --scoped-enums --no-warnings -o ${generated} ${schemas}
    DEPENDS ${schemas}
    COMMENT "Compiling the schemas"
    VERBATIM)

add_library(TroupeSchemas INTERFACE ${headers})
target_include_directories(TroupeSchemas SYSTEM INTERFACE ${generated})
target_include_directories(TroupeSchemas INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/Schemas>)
target_link_libraries(TroupeSchemas INTERFACE flatbuffers::flatbuffers)

troupe_library(Protocol PUBLIC Troupe::World absl::inlined_vector PRIVATE TroupeSchemas)
