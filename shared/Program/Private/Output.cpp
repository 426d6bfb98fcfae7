#include <Troupe/Internal/Output.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Process.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace Troupe
{
FReportFile::FReportFile(std::string InPath) : Path(std::move(InPath))
{
    if (!Path.empty())
    {
        File.open(Path);
        Check();
    }
}

void FReportFile::Write(const FValue& Report)
{
    WriteText(Report.ToJson() + '\n');
}

void FReportFile::WriteText(std::string_view Text)
{
    if (File.is_open())
    {
        File << Text << std::flush;
        Check();
    }
}

void FReportFile::Check() const
{
    if (!File)
    {
        throw FError("cannot write " + Path + ": " + std::strerror(errno));
    }
}

void PrintLine(std::string_view Line)
{
    std::fwrite(Line.data(), 1, Line.size(), stdout);
    std::fputc('\n', stdout);
}

void FlushOutput()
{
    std::fflush(stdout);
    if (std::ferror(stdout) != 0 && !IsStopRequested())
    {
        throw FError(std::string("cannot write to standard output: ") + std::strerror(errno));
    }
}
}
