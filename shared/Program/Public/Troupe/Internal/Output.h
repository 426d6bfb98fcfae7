#pragma once

#include <Troupe/Core/Value.h>

#include <fstream>
#include <string>

namespace Troupe
{
/// Where --report goes. It is opened before the run, so that a bad path does not cost the results of a long one.
class FReportFile
{
public:
    /// An empty path discards the report. All throw FError if the file cannot be written.
    explicit FReportFile(std::string InPath);
    void Write(const FValue& Report);
    void WriteText(std::string_view Text);

private:
    void Check() const;

    std::string Path;
    std::ofstream File;
};

/// Adds a line to standard output, where it waits for FlushOutput.
void PrintLine(std::string_view Line);
/// Throws FError if the output was lost, unless that is because its reader has had enough.
void FlushOutput();
}
