#include "EditorFixture.h"

#include "../Admin/RawClient.h"

namespace Troupe::Testing
{
using EditorAccess = FEditorTest;

TEST_F(EditorAccess, NoRouteAnswersWithoutTheToken)
{
    const std::string Actor = PathOf(Turret());
    const std::string Before = Ask("GET", Actor).ToJson();
    const std::string Body = R"({"properties": {"TotalDamage": 1}})";
    for (const std::string& Path : std::vector<std::string>{"/api/actors", Actor, Actor + "/call", Actor + "/relevancy",
                                                            "/api/map", "/api/classes", "/api/classes/ATurret",
                                                            "/api/pause", "/api/step", "/api/level", "/api/ticks"})
    {
        for (const char* Method : {"GET", "POST", "PATCH", "DELETE"})
        {
            EXPECT_EQ(Send({Method, Path + "?token=sesame", "", Body}).Status, 401) << Method << ' ' << Path;
            EXPECT_EQ(Send({Method, Path, "Bearer sesam", Body}).Status, 401) << Method << ' ' << Path;
        }
    }
    EXPECT_EQ(Ask("GET", Actor).ToJson(), Before);
}

TEST_F(EditorAccess, AnotherOriginIsGrantedNothing)
{
    const std::string Response =
        FRawClient(FHostAndPort::Parse(Admin.GetAddress()).Port,
                   "OPTIONS /api/actors HTTP/1.1\r\nOrigin: http://elsewhere.example\r\n"
                   "Access-Control-Request-Method: POST\r\nAccess-Control-Request-Headers: authorization\r\n\r\n")
            .ReadAll();
    EXPECT_THAT(Response, testing::StartsWith("HTTP/1.1 401"));
    EXPECT_THAT(Response, testing::Not(HasSubstr("Access-Control")));
}

TEST_F(EditorAccess, ThePageNeedsNoTokenAndCannotBeFramed)
{
    const auto Get = [&](const std::string& Path)
    { return FRawClient(FHostAndPort::Parse(Admin.GetAddress()).Port, "GET " + Path + " HTTP/1.1\r\n\r\n").ReadAll(); };

    EXPECT_THAT(Get("/"), HasSubstr("Location: editor/\r\n"));
    EXPECT_THAT(Get("/editor/"),
                testing::AllOf(HasSubstr("200 OK"), HasSubstr("text/html"), HasSubstr("frame-ancestors 'none'")));
    EXPECT_THAT(Get("/editor/nothing.js"), testing::StartsWith("HTTP/1.1 404"));
    EXPECT_THAT(Get("/editor/../api/actors"), testing::StartsWith("HTTP/1.1 401"));
}
}
