#include <Troupe/Levels/Level.h>

#include "ValueReader.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/TomlFile.h>
#include <Troupe/Internal/TypeOf.h>
#include <Troupe/World/SceneComponent.h>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <cmath>

namespace Troupe
{
namespace
{
constexpr const char* TooManyActors = "a level can have at most 100,000 actors";

/// The format's own keys are in lower case, and properties seldom are.
void CheckKeys(const toml::node& Table, const std::string& What, const std::vector<std::string>& Known)
{
    for (const FTomlEntry& Entry : GetEntries(Table, What))
    {
        if (std::ranges::count(Known, Entry.Key) == 0)
        {
            const bool bLikeProperty = std::ranges::any_of(Entry.Key, absl::ascii_isupper);
            Complain(Entry.Value, DescribeUnknown("key", Entry.Key, Known) +
                                      (bLikeProperty ? ", and properties go under [actors.properties]" : ""));
        }
    }
}

void RefuseRelativeTransform(const toml::node& Table)
{
    for (const FTomlEntry& Entry : GetEntries(Table, "a component"))
    {
        if (IsRelativeTransform(Entry.Key))
        {
            Complain(Entry.Value, "a root component is placed by its actor's location, rotation and scale");
        }
    }
}

class FLevelReader
{
public:
    FLevel Read(const toml::table& Root)
    {
        CheckFormat(Root);
        CheckKeys(Root, "a level", {"format", "actors"});
        const toml::node* Actors = Root.get("actors");
        if (Actors == nullptr)
        {
            return {};
        }
        if (!Actors->is_array())
        {
            Complain(*Actors, "each actor has to start with [[actors]]");
        }
        const toml::array& Tables = *Actors->as_array();
        if (Tables.size() > FLevel::MaxActors)
        {
            Complain(Tables[FLevel::MaxActors], TooManyActors);
        }

        // All are named before any value is read, so that a reference may lead forwards.
        std::ranges::for_each(Tables, [this](const toml::node& Table) { Declare(Table); });
        NameTheRest();
        for (size_t Index = 0; Index < Tables.size(); ++Index)
        {
            Describe(*Tables[Index].as_table(), Level.Placements[Index]);
        }
        return std::move(Level);
    }

private:
    static void CheckFormat(const toml::table& Root)
    {
        const toml::node* Format = Root.get("format");
        if (Format == nullptr)
        {
            throw FLevelFault(1, "a level has to start with format = " + std::to_string(FLevel::Format));
        }
        if (Format->value_exact<int64>() != FLevel::Format)
        {
            Complain(*Format, "this build reads only format = " + std::to_string(FLevel::Format));
        }
    }

    void Declare(const toml::node& Node)
    {
        static const std::vector<std::string> Keys{"class", "name",       "location",  "rotation",
                                                   "scale", "properties", "components"};
        CheckKeys(Node, "an actor", Keys);
        const toml::table& Table = *Node.as_table();
        if (!Table.contains("class"))
        {
            Complain(Node, "an actor needs a class");
        }
        Level.Placements.push_back({&ReadClass(*Table.get("class"))});
        if (const toml::node* Name = Table.get("name"))
        {
            Level.Placements.back().Name = ReadName(*Name);
        }
    }

    const UClass& ReadClass(const toml::node& Node)
    {
        const UClass& Class = Values.FindClassNamed(Node, GetText(Node, "class"), *AActor::StaticClass());
        if (Class.HasAnyClassFlags(EClassFlags::Abstract))
        {
            Complain(Node, Class.GetSpec().Name + " is abstract");
        }
        if (IsMadeByServer(*FValueReader::GetDefaults(Node, Class).GetClass()))
        {
            Complain(Node, Class.GetSpec().Name + " is made by the server, and cannot be placed");
        }
        return Class;
    }

    FName ReadName(const toml::node& Node)
    {
        const std::string& Text = GetText(Node, "name");
        if (!IsActorName(Text))
        {
            Complain(Node, ActorNameRule);
        }
        if (!Values.AddName(Text, Level.Placements.size() - 1))
        {
            Complain(Node, "another actor is named " + Cite(Text));
        }
        return Text;
    }

    /// The same file gives the same names, by which a restored world's actors are found.
    void NameTheRest()
    {
        TMap<const UClass*, int32> Counts;
        for (size_t Index = 0; Index < Level.Placements.size(); ++Index)
        {
            FLevel::FPlacement& Placement = Level.Placements[Index];
            while (Placement.Name.IsNone())
            {
                const FName Name = Placement.Class->GetSpec().Name.substr(1) + '#' +
                                   std::to_string(++Counts.FindOrAdd(Placement.Class));
                Placement.Name = Values.AddName(Name, Index) ? Name : NAME_None;
            }
        }
    }

    template <class T>
    T ReadTriple(const toml::table& Table, const std::string& Key, T Value)
    {
        if (const toml::node* Node = Table.get(Key))
        {
            Values.Read(Internal::TypeOf<T>(), *Node, Key)(&Value, {});
            if (const auto& [First, Second, Third] = Value; !std::isfinite(First + Second + Third))
            {
                Complain(*Node, Key + " has to be finite");
            }
        }
        return Value;
    }

    void Describe(const toml::table& Table, FLevel::FPlacement& Placement)
    {
        Placement.Location = ReadTriple(Table, "location", FVector());
        Placement.Rotation = ReadTriple(Table, "rotation", FRotator());
        Placement.Scale = ReadTriple(Table, "scale", Placement.Class->GetDefaultObject<AActor>()->GetActorScale3D());
        if (const toml::node* Properties = Table.get("properties"))
        {
            AddPart(Placement, NAME_None, *Placement.Class, *Properties, "properties");
        }
        const toml::node* Components = Table.get("components");
        for (const FTomlEntry& Entry :
             Components != nullptr ? GetEntries(*Components, "components") : std::vector<FTomlEntry>())
        {
            const UObject& Component = FValueReader::FindComponent(Entry.Value, *Placement.Class, Entry.Key);
            if (std::ranges::count(Placement.Parts, Component.GetFName(), &FLevel::FPart::Component) > 0)
            {
                Complain(Entry.Value, "the component " + Cite(Entry.Key) + " is there twice");
            }
            if (&Component == Placement.Class->GetDefaultObject<AActor>()->GetRootComponent())
            {
                RefuseRelativeTransform(Entry.Value);
            }
            AddPart(Placement, Component.GetFName(), *Component.GetClass(), Entry.Value, *Component.GetName());
        }
    }

    void AddPart(FLevel::FPlacement& Placement, const FName& Component, const UClass& Class, const toml::node& Table,
                 const std::string& What)
    {
        Placement.Parts.push_back({Component, &Class, Values.ReadProperties(Class, false, Table, What)});
    }

    FLevel Level;
    FValueReader Values{Level.Placements};
};

/// Parsing far too many would take seconds. This knows only the usual spelling, and the reader counts again.
void CountActorHeaders(std::string_view Text)
{
    size_t Line = 0;
    size_t Actors = 0;
    for (const absl::string_view Each : absl::StrSplit(absl::string_view(Text.data(), Text.size()), '\n'))
    {
        ++Line;
        if (absl::StartsWith(Each, "[[actors]]") && ++Actors > FLevel::MaxActors)
        {
            throw FLevelFault(Line, TooManyActors);
        }
    }
}

toml::table ParseLevel(std::string_view Text)
{
    CountActorHeaders(Text);
    if (const std::optional<size_t> Line = FindLineOfTooManyDots(Text))
    {
        throw FLevelFault(*Line, TooManyDots);
    }
    try
    {
        return toml::parse(Text);
    }
    catch (const toml::parse_error& Error)
    {
        throw FLevelFault(Error.source().begin.line, "this is not TOML in UTF-8: " + Printable(Error.description()));
    }
}
}

FLevel FLevel::Read(const std::string& File, std::string_view Text)
{
    if (Text.size() > MaxBytes)
    {
        throw FError(File + " is over 32 MiB, which is too much for a level");
    }
    try
    {
        return FLevelReader().Read(ParseLevel(Text));
    }
    catch (const FLevelFault& Fault)
    {
        throw FError(File + ':' + std::to_string(Fault.Line) + ": " + Fault.what());
    }
}
}
