#include <Troupe/Saves/SaveJson.h>

#include "Packing.h"
#include "SaveFile.h"

#include <array>
#include <filesystem>

namespace Troupe
{
namespace
{
using FLineWriter = std::function<void(std::string_view)>;

FValue DescribeRecord(const FSavedObject& Record)
{
    static constexpr std::array Roles = {"subobject",  "object",     "actor",       "game_mode",
                                         "game_state", "controller", "player_state"};
    FValue::FObject Members{{"id", std::to_string(Record.Id)},
                            {"role", Roles.at(static_cast<size_t>(Record.Role))},
                            {"class", Record.Layout->GetClassName()}};
    Members.push_back(Record.Path.empty() ? std::pair("name", FValue(Record.Name))
                                          : std::pair("path", ToValue(Record.Path)));
    if (Record.LifeSpan > 0)
    {
        Members.emplace_back("life_span", Record.LifeSpan);
    }
    Members.emplace_back("properties", FPackReader(Record.Values).ReadValue(*Record.Layout, Record.Layout->Types[0]));
    return FValue::Object(std::move(Members));
}

/// Line by line, since a large world as one value would take far more memory than its text.
void WriteDocument(const std::string& Opening, const FSaveFile::FRow& Row, const char* Closing,
                   const FLineWriter& WriteLine)
{
    const FDocument Document = FDocument::Decode(*Row.Document);
    const std::string Time =
        Row.Key == FSaveFile::WorldKey ? "\"time_seconds\":" + FValue(Document.TimeSeconds).ToJson() + "," : "";
    WriteLine(Opening + Time + "\"saved_at\":" + std::to_string(Row.SavedAt) + ",\"objects\":[");
    for (const FSavedObject& Record : Document.Records)
    {
        WriteLine(DescribeRecord(Record).ToJson() + (&Record != &Document.Records.back() ? "," : ""));
    }
    WriteLine(std::string("]}") + Closing);
}

void WriteRows(std::vector<FSaveFile::FRow> Rows, const FLineWriter& WriteLine)
{
    WriteLine("{\"format\":" + std::to_string(FSaveFile::FormatVersion) + ",");
    if (const auto World = std::ranges::find(Rows, FSaveFile::WorldKey, &FSaveFile::FRow::Key); World != Rows.end())
    {
        WriteDocument("\"world\":{", *World, ",", WriteLine);
        Rows.erase(World);
    }
    else
    {
        WriteLine("\"world\":null,");
    }
    WriteLine("\"players\":[");
    for (const FSaveFile::FRow& Row : Rows)
    {
        WriteDocument("{\"name\":" + FValue(Row.Key.substr(Row.Key.find(':') + 1)).ToJson() +
                          ",\"guest\":" + FValue(Row.Key.starts_with(FSaveFile::GuestPrefix)).ToJson() + ",",
                      Row, &Row != &Rows.back() ? "," : "", WriteLine);
    }
    WriteLine("]}");
}
}

void WriteSaveAsJson(const std::string& Path, const FLineWriter& WriteLine)
{
    std::error_code Ignored;
    const std::string File = std::filesystem::is_directory(Path, Ignored) ? FSaveFile::GetPathIn(Path) : Path;
    try
    {
        // All is read first, so that a slow reader of the output does not hold up a server's next save.
        std::vector<FSaveFile::FRow> Rows;
        FSaveFile::OpenToRead(File).ReadAll([&](FSaveFile::FRow Row) { Rows.push_back(std::move(Row)); });
        WriteRows(std::move(Rows), WriteLine);
    }
    catch (const FError& Error)
    {
        throw FError("cannot read the save " + FValue(File).ToJson() + ": " + Error.what());
    }
}
}
