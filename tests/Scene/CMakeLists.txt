troupe_tests(Scene LINK Troupe::Testing)
troupe_reflect(SceneTests HEADERS SceneActors.h)
