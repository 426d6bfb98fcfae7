# troupe_reflect(<target> HEADERS <header>...)
#
# Runs the header tool on the headers, and compiles what it writes into the target. Call it once per target, in the
# directory that declares the target.
function(troupe_reflect target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_HEADERS)
        message(FATAL_ERROR "Usage: troupe_reflect(<target> HEADERS <header>...)")
    endif()
    get_target_property(home ${target} BINARY_DIR)
    get_target_property(reflected ${target} TROUPE_GENERATED_DIR)
    if(reflected OR NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
        message(FATAL_ERROR "Call troupe_reflect(${target}) once, in the directory that declares ${target}")
    endif()
    set(folder "${home}/${target}.generated")
    set_target_properties(${target} PROPERTIES TROUPE_GENERATED_DIR "${folder}")

    set(headers "")
    set(outputs "")
    foreach(header IN LISTS arg_HEADERS)
        cmake_path(ABSOLUTE_PATH header NORMALIZE)
        cmake_path(GET header STEM LAST_ONLY stem)
        list(APPEND headers "${header}")
        list(APPEND outputs "${folder}/${stem}.generated.h" "${folder}/${stem}.generated.cpp")
    endforeach()
    list(REMOVE_DUPLICATES headers)
    # Two headers with one stem are left for the tool to report.
    list(REMOVE_DUPLICATES outputs)

    # A header that has left the list must stop compiling, or its types would quietly go unregistered.
    file(GLOB stale "${folder}/*.generated.h" "${folder}/*.generated.cpp")
    list(REMOVE_ITEM stale ${outputs})
    if(stale)
        file(REMOVE ${stale})
    endif()

    # The stamp records the run, so that files whose text is unchanged keep their times and nothing recompiles.
    add_custom_command(
        OUTPUT "${folder}/stamp"
        BYPRODUCTS ${outputs}
        COMMAND troupe-header-tool "${folder}" ${headers}
        COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/stamp"
        DEPENDS troupe-header-tool ${headers}
        COMMENT "Reflecting the headers of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/stamp" ${outputs})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
