#pragma once

#include "SourceError.h"

namespace Troupe::HeaderTool
{
/// Collects a generated file line by line.
class FCodeWriter
{
public:
    void Write(std::initializer_list<std::string_view> Line)
    {
        // Names and conditions are repeated for every member, so a small header could ask for gigabytes.
        constexpr std::size_t MaxMebibytes = 32;
        Text.append(Concat(Line)).push_back('\n');
        if (Text.size() > MaxMebibytes << 20)
        {
            Fail(1, {"this header needs more than ", std::to_string(MaxMebibytes), " MiB of generated code: split it"});
        }
    }

    std::string Finish() { return std::move(Text); }

private:
    std::string Text = "// Written by troupe-header-tool. Edits are lost at the next build.\n";
};
}
