#include <Troupe/Editor/Census.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/ShortenFloat.h>
#include <Troupe/Object/Class.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <cmath>
#include <set>

namespace Troupe::Editor
{
namespace
{
using FClassCounts = std::vector<std::pair<const UClass*, size_t>>;

/// Each word is a pass over the actors.
constexpr size_t MaxSearchWords = 16;

/// `Word` is in lower case.
bool HasWord(std::string_view Text, std::string_view Word)
{
    return !std::ranges::search(Text, Word, {}, [](char Letter) { return absl::ascii_tolower(Letter); }).empty();
}

/// In order of name.
FClassCounts CountClasses(const auto& Rows)
{
    absl::flat_hash_map<const UClass*, size_t> Counts;
    std::ranges::for_each(Rows, [&](const auto* Row) { ++Counts[Row->Class]; });
    FClassCounts Sorted(Counts.begin(), Counts.end());
    std::ranges::sort(Sorted, {}, [](const auto& Entry) { return Entry.first->GetSpec().Name; });
    return Sorted;
}

void NarrowToClass(auto& Rows, const UClass* Class)
{
    if (Class != nullptr)
    {
        std::erase_if(Rows, [Class](const auto* Row) { return !Row->Class->IsChildOf(Class); });
    }
}

/// The rarest, as many as have no more than `Limit` actors between them.
std::set<const UClass*> PickRarest(FClassCounts Counts, size_t Limit)
{
    std::ranges::sort(Counts, {},
                      [](const auto& Entry) { return std::pair(Entry.second, Entry.first->GetSpec().Name); });
    std::set<const UClass*> Picked;
    for (const auto& [Class, Count] : Counts)
    {
        if (Count <= Limit)
        {
            Limit -= Count;
            Picked.insert(Class);
        }
    }
    return Picked;
}

double ChooseCellSize(const FMapArea& Area)
{
    constexpr double MaxCellsAcross = 128;
    const double Side = std::max({Area.MaxX - Area.MinX, Area.MaxY - Area.MinY, MaxCellsAcross});
    return std::exp2(std::ceil(std::log2(Side / MaxCellsAcross)));
}
}

std::vector<const FCensus::FRow*> FCensus::Search(const std::string& Words) const
{
    const std::vector<std::string> Split = absl::StrSplit(absl::AsciiStrToLower(Words), ' ', absl::SkipEmpty());
    if (Split.size() > MaxSearchWords)
    {
        throw FError("a search has at most " + std::to_string(MaxSearchWords) + " words");
    }
    std::vector<const FRow*> Found(Rows.size());
    std::ranges::transform(Rows, Found.begin(), [](const FRow& Row) { return &Row; });
    for (const std::string& Word : Split)
    {
        uint64 Id = 0;
        const bool bNumber = absl::SimpleAtoi(Word, &Id);
        std::erase_if(Found,
                      [&](const FRow* Row)
                      {
                          return !HasWord(GetName(*Row), Word) && !HasWord(Row->Class->GetSpec().Name, Word) &&
                                 (!bNumber || Row->Id != FActorId{Id});
                      });
    }
    return Found;
}

FValue FCensus::Describe(const FRow& Row) const
{
    FValue::FObject Members{{"id", std::to_string(static_cast<uint64>(Row.Id))},
                            {"name", GetName(Row)},
                            {"class", Row.Class->GetSpec().Name},
                            {"x", Row.X},
                            {"y", Row.Y},
                            {"yaw", ShortenFloat(Row.Yaw)}};
    if (Row.BoxX != 0 || Row.BoxY != 0)
    {
        Members.emplace_back("box", FValue::Array({ShortenFloat(Row.BoxX), ShortenFloat(Row.BoxY)}));
    }
    else if (Row.Radius > 0)
    {
        Members.emplace_back("radius", ShortenFloat(Row.Radius));
    }
    return FValue::Object(std::move(Members));
}

FValue::FObject FCensus::List(const FActorFilter& Filter, size_t Offset, size_t Limit) const
{
    std::vector<const FRow*> Found = Search(Filter.Search);
    FValue::FArray Classes;
    for (const auto& [Class, Count] : CountClasses(Found))
    {
        Classes.push_back(FValue::Object({{"name", Class->GetSpec().Name}, {"count", Count}}));
    }
    NarrowToClass(Found, Filter.Class);
    FValue::FArray Page;
    for (size_t Index = Offset; Index < Found.size() && Page.size() < Limit; ++Index)
    {
        Page.push_back(Describe(*Found[Index]));
    }
    return {{"total", Found.size()},
            {"classes", FValue::Array(std::move(Classes))},
            {"actors", FValue::Array(std::move(Page))}};
}

FValue::FObject FCensus::Map(const FActorFilter& Filter, const FMapArea& Area, size_t Limit) const
{
    std::vector<const FRow*> Found = Search(Filter.Search);
    NarrowToClass(Found, Filter.Class);
    std::erase_if(Found,
                  [&](const FRow* Row)
                  {
                      return Row->X + Row->Radius < Area.MinX || Row->X - Row->Radius > Area.MaxX ||
                             Row->Y + Row->Radius < Area.MinY || Row->Y - Row->Radius > Area.MaxY;
                  });

    const std::set<const UClass*> Listed = PickRarest(CountClasses(Found), Limit);
    const double CellSize = ChooseCellSize(Area);
    const auto GetCell = [CellSize](double Value, double Min, double Max)
    { return static_cast<int64>(std::floor(std::max(Min, std::min(Value, Max)) / CellSize)); };
    const int64 Left = GetCell(Area.MinX, Area.MinX, Area.MaxX);
    const int64 Bottom = GetCell(Area.MinY, Area.MinY, Area.MaxY);
    const int64 Columns = GetCell(Area.MaxX, Area.MinX, Area.MaxX) - Left + 1;
    std::vector<uint32> Counts(Columns * (GetCell(Area.MaxY, Area.MinY, Area.MaxY) - Bottom + 1));

    FValue::FArray Actors;
    for (const FRow* Row : Found)
    {
        if (Listed.contains(Row->Class))
        {
            Actors.push_back(Describe(*Row));
            continue;
        }
        ++Counts[(GetCell(Row->Y, Area.MinY, Area.MaxY) - Bottom) * Columns + GetCell(Row->X, Area.MinX, Area.MaxX) -
                 Left];
    }
    FValue::FArray Cells;
    const auto Step = static_cast<int64>(CellSize);
    for (int64 Index = 0; Index < std::ssize(Counts); ++Index)
    {
        if (Counts[Index] > 0)
        {
            Cells.push_back(
                FValue::Array({(Left + Index % Columns) * Step, (Bottom + Index / Columns) * Step, Counts[Index]}));
        }
    }
    return {{"total", Found.size()},
            {"bounds",
             FValue::Object(
                 {{"min_x", Bounds.MinX}, {"min_y", Bounds.MinY}, {"max_x", Bounds.MaxX}, {"max_y", Bounds.MaxY}})},
            {"actors", FValue::Array(std::move(Actors))},
            {"cell_size", Step},
            {"cells", FValue::Array(std::move(Cells))}};
}
}
