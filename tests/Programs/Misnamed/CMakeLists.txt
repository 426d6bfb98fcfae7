set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
troupe_add_game(misnamed MODE AMisspeltMode BOT ANoBot HEADERS Misnamed.h)

add_test(NAME AddGame.NamesAModeOrBotThatIsMissingOrOfTheWrongKind
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target misnamed.programs)
set_tests_properties(AddGame.NamesAModeOrBotThatIsMissingOrOfTheWrongKind PROPERTIES RUN_SERIAL TRUE
    PASS_REGULAR_EXPRESSION "MODE AMisspeltMode must be a UCLASS.*BOT ANoBot must be a UCLASS")
