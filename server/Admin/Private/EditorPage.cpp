#include "EditorPage.h"

#include <Troupe/Pages/Pages.h>

namespace Troupe
{
namespace
{
FHttpResponse ServeEditorFile(const FHttpRequest& /*Request*/, const std::string& Name)
{
    const std::optional<FPageFile> File = FindPageFile("editor", Name);
    if (!File)
    {
        return FHttpResponse::Error(404, "the editor has no such file");
    }
    return {200,
            std::string(File->ContentType),
            std::string(File->Body),
            {GetPageHeaders().begin(), GetPageHeaders().end()}};
}
}

void AddEditorPage(FRouter& Router)
{
    const auto Redirect = [](const auto&...)
    { return FHttpResponse{302, "text/plain", "", {{"Location", "editor/"}}}; };
    Router.Add("GET", "/", Redirect);
    Router.Add("GET", "/editor", Redirect);
    Router.Add("GET", "/editor/*", ServeEditorFile);
}
}
