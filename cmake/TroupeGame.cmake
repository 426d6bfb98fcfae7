# troupe_add_game(<name> MODE <class> [BOT <class>] [HUD <class>] HEADERS <header>... [SOURCES <source>...]
#                 [LEVELS <file>...] [BLUEPRINTS <file>...])
#
# Makes the programs <name>-server, <name>-client and <name>-bots, and the library <name>, which holds the game.
# docs/programs.md has the details.
function(troupe_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODE;BOT;HUD" "HEADERS;SOURCES;LEVELS;BLUEPRINTS")
    set(class_name "^([A-Za-z_][A-Za-z0-9_]*::)*[A-Za-z_][A-Za-z0-9_]*$")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES MATCHES "BOT|HUD" OR NOT arg_HEADERS
       OR NOT arg_MODE MATCHES "${class_name}" OR (DEFINED arg_BOT AND NOT arg_BOT MATCHES "${class_name}")
       OR (DEFINED arg_HUD AND NOT arg_HUD MATCHES "${class_name}"))
        message(FATAL_ERROR "Usage: troupe_add_game(<name> MODE <class> [BOT <class>] [HUD <class>] HEADERS <header>... "
            "[SOURCES <source>...] [LEVELS <file>...] [BLUEPRINTS <file>...])")
    endif()

    troupe_game_library(${name} MODE ${arg_MODE} HEADERS ${arg_HEADERS} SOURCES ${arg_SOURCES} LEVELS ${arg_LEVELS}
        BLUEPRINTS ${arg_BLUEPRINTS})
    if(DEFINED arg_BOT)
        target_link_libraries(${name} PUBLIC Troupe::Bots)
    endif()
    if(DEFINED arg_HUD)
        target_link_libraries(${name} PUBLIC Troupe::Hud)
    endif()

    set(includes "")
    foreach(header IN LISTS arg_HEADERS)
        cmake_path(ABSOLUTE_PATH header NORMALIZE)
        string(APPEND includes "#include \"${header}\"\n")
    endforeach()
    set(TROUPE_BOT ${arg_BOT})
    set(TROUPE_HUD ${arg_HUD})
    set(description "${CMAKE_CURRENT_BINARY_DIR}/${name}.programs.cpp")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LinkedGames.cpp.in" "${description}" @ONLY)
    add_library(${name}.programs OBJECT "${description}")
    target_link_libraries(${name}.programs PUBLIC ${name} Troupe::Program)

    foreach(program IN ITEMS Server Client Bots)
        string(TOLOWER ${program} suffix)
        add_executable(${name}-${suffix})
        target_link_libraries(${name}-${suffix} PRIVATE ${name}.programs Troupe::${program}Main)
    endforeach()
endfunction()

# The library of a game, without programs. LEVELS and BLUEPRINTS need the MODE that they belong to.
function(troupe_game_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODE" "HEADERS;SOURCES;LEVELS;BLUEPRINTS")
    add_library(${name} STATIC ${arg_SOURCES})
    troupe_reflect(${name} HEADERS ${arg_HEADERS})
    troupe_embed_files(${name} "${arg_MODE}" Levels toml ${arg_LEVELS})
    troupe_embed_files(${name} "${arg_MODE}" Blueprints lua ${arg_BLUEPRINTS})
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
    # Classes register through static initialisers, which a linker leaves behind in an archive. Objects that are named
    # as link items reach every dependent, however indirect, which those of an OBJECT library do not.
    target_link_libraries(${name} PUBLIC Troupe::World INTERFACE "$<BUILD_INTERFACE:$<TARGET_OBJECTS:${name}>>")
endfunction()

# Compiles the files, if there are any, into the target, as the game mode's files of that kind.
function(troupe_embed_files target mode kind extension)
    if(NOT ARGN)
        return()
    endif()
    string(TOUPPER ${kind} keyword)
    set(names "")
    foreach(file IN LISTS ARGN)
        cmake_path(GET file STEM LAST_ONLY name)
        if(NOT mode OR NOT file MATCHES "\\.${extension}$" OR name IN_LIST names)
            message(FATAL_ERROR
                "${target}: ${keyword} need a MODE, and are .${extension} files of different names: ${file}")
        endif()
        list(APPEND names "${name}")
    endforeach()

    string(REGEX REPLACE ".*::" "" mode "${mode}")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.${kind}.generated.cpp")
    add_custom_command(
        OUTPUT "${source}"
        COMMAND "${CMAKE_COMMAND}" "-DMODE=${mode}" "-DOUTPUT=${source}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}"
            "-DKIND=${kind}" "-DFILES=${ARGN}" -P "${script}"
        DEPENDS "${script}" ${ARGN}
        COMMENT "Embedding the ${kind} of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    # So that a changed file compiles nothing else.
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
