#include <Troupe/Internal/LoadTest.h>

#include "LoadRun.h"
#include "Report/ReportPage.h"

#include <Troupe/Internal/Output.h>

namespace Troupe
{
void RunLoadTest(const FLoadTestSettings& Settings)
{
    FReportFile Json(Settings.JsonFile);
    FReportFile Html(Settings.HtmlFile);

    const FBotsReport Report = FLoadRun(Settings).Play();

    Json.Write(Report.ToValue());
    if (!Settings.HtmlFile.empty())
    {
        Html.WriteText(RenderPage(Report));
    }
    Report.CheckSuccess();
}
}
