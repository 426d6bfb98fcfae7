#include <Troupe/HeaderTool/HeaderTool.h>

#include "HeaderEmitter.h"
#include "Parser.h"
#include "SourceEmitter.h"
#include "SourceError.h"

#include <algorithm>
#include <map>

namespace Troupe::HeaderTool
{
namespace
{
struct FDefinition
{
    const FHeader* Header = nullptr;
    const FType* Type = nullptr;
};

using FDefinitions = std::map<std::string_view, FDefinition>;

void CheckPaths(std::span<const FHeader> Headers, std::vector<FDiagnostic>& OutErrors)
{
    std::map<std::string, const FHeader*> Stems;
    for (const FHeader& Header : Headers)
    {
        if (std::ranges::any_of(Header.Path, [](char Character) { return Character == '"' || IsControl(Character); }))
        {
            OutErrors.push_back(
                {Header.Path, 1, "no #include can name a path that holds a quote or a control character"});
        }
        if (const auto [Earlier, bNew] = Stems.emplace(Header.Stem(), &Header); !bNew)
        {
            OutErrors.push_back({Header.Path, 1,
                                 Concat({Earlier->second->Path, " also needs ", Header.Stem(),
                                         ".generated.h: rename one of the two headers"})});
        }
    }
}

FDefinitions IndexTypes(std::span<const FHeader> Headers, std::vector<FDiagnostic>& OutErrors)
{
    FDefinitions Definitions;
    for (const FHeader& Header : Headers)
    {
        for (const FType& Type : Header.Types)
        {
            const auto [Entry, bNew] = Definitions.emplace(Type.Name, FDefinition{&Header, &Type});
            const FDefinition& Earlier = Entry->second;
            if (Type.Interface)
            {
                Definitions.emplace(Type.Interface->Name, Earlier);
            }
            if (!bNew && (Earlier.Header != &Header || !CanBeAlternatives(Earlier.Type->Condition, Type.Condition, 0)))
            {
                OutErrors.push_back({Header.Path, Type.Line,
                                     Concat({Type.Name, " is already defined at ", Earlier.Header->Path, ":",
                                             std::to_string(Earlier.Type->Line),
                                             "; reflected names must differ, even across namespaces"})});
            }
        }
    }
    return Definitions;
}

std::set<std::string> FindMentionedHeaders(const FHeader& Header, const FDefinitions& Definitions)
{
    std::set<std::string> Paths;
    for (const std::string& Name : Header.Mentions)
    {
        if (const auto Found = Definitions.find(Name); Found != Definitions.end() && Found->second.Header != &Header)
        {
            Paths.insert(Found->second.Header->Path);
        }
    }
    return Paths;
}
}

std::string FDiagnostic::ToString() const
{
    std::string Text = Concat({Path, ":", std::to_string(Line), ": error: ", Message});
    std::ranges::replace_if(Text, IsControl, '?');
    return Text;
}

FGenerated Generate(std::span<const FTextFile> Headers)
{
    FGenerated Result;
    std::vector<FHeader> Parsed;
    for (const FTextFile& File : Headers)
    {
        Parsed.push_back(ParseHeader(File, Result.Errors));
    }
    CheckPaths(Parsed, Result.Errors);
    const FDefinitions Definitions = IndexTypes(Parsed, Result.Errors);
    if (!Result.Errors.empty())
    {
        return Result;
    }
    for (const FHeader& Header : Parsed)
    {
        try
        {
            Result.Files.push_back({Header.Stem() + ".generated.h", EmitHeader(Header)});
            Result.Files.push_back(
                {Header.Stem() + ".generated.cpp", EmitSource(Header, FindMentionedHeaders(Header, Definitions))});
        }
        catch (const FSourceError& Error)
        {
            return {.Errors = {{Header.Path, Error.Line, Error.Message}}};
        }
    }
    return Result;
}
}
