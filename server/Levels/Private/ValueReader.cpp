#include "ValueReader.h"

#include "Scalars.h"

#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/TypeOf.h>

namespace Troupe
{
namespace
{
using Internal::ETypeKind;
using Internal::FObjects;
using Internal::FType;

constexpr std::string_view FromKey = "$from";

FLevel::FSetter SetMembers(std::vector<FLevel::FSetting> Members)
{
    return [Members = std::move(Members)](void* Struct, FLevel::FActors Actors)
    {
        for (const FLevel::FSetting& Member : Members)
        {
            Internal::EditProperty(*Member.Property, Struct, [&](void* Value) { Member.Set(Value, Actors); });
        }
    };
}

void* GetElementAt(const FType& Type, void* Container, size_t Index)
{
    return static_cast<char*>(Type.GetData(Container)) + Index * Type.GetElement().Size;
}

FLevel::FSetter SetElements(const FType& Type, std::vector<FElementSetter> Elements, const std::string& What)
{
    return [&Type, Elements = std::move(Elements), What](void* Container, FLevel::FActors Actors)
    {
        const Internal::FTypedValue Old(Type);
        Type.Assign(Old.Get(), Container);
        Type.Resize(Container, 0);
        Type.Resize(Container, static_cast<int32>(Elements.size()));
        for (size_t Index = 0; Index < Elements.size(); ++Index)
        {
            const auto& [Set, From] = Elements[Index];
            if (From && *From >= Type.Num(Old.Get()))
            {
                throw FError(What + " has no element " + std::to_string(*From) + " to start from");
            }
            if (From)
            {
                Type.GetElement().Assign(GetElementAt(Type, Container, Index), GetElementAt(Type, Old.Get(), *From));
            }
            Set(GetElementAt(Type, Container, Index), Actors);
        }
        Type.Reindex(Container);
    };
}

/// For an edit, whose keys may come from the old elements or be references, and so are known only when it is set.
FLevel::FSetter RequireCount(const FType& Type, FLevel::FSetter Set, size_t Count, const std::string& What)
{
    return [&Type, Set = std::move(Set), Count, What](void* Container, FLevel::FActors Actors)
    {
        Set(Container, Actors);
        if (static_cast<size_t>(Type.Num(Container)) != Count)
        {
            throw FError(What + " has the same key twice");
        }
    };
}

FLevel::FSetter RequireSameCount(const FType& Type, FLevel::FSetter Set, const std::string& What)
{
    return [&Type, Set = std::move(Set), What](void* Container, FLevel::FActors Actors)
    {
        const int32 Count = Type.Num(Container);
        Set(Container, Actors);
        if (Type.Num(Container) != Count)
        {
            throw FError(What + " is EditFixedSize, so it has to keep its length");
        }
    };
}

void CheckTarget(const FType& Type, const UClass& Class, const toml::node& Node, const std::string& What)
{
    if (!Class.IsChildOf(Type.GetClass()))
    {
        Complain(Node, What + " has to lead to " + Type.GetClass()->GetSpec().Name + ", but " +
                           Cite(GetText(Node, What)) + " is of the class " + Class.GetSpec().Name);
    }
}

FLevel::FSetter PointAt(const FType& Type, const UObject* Object)
{
    return [&Type, Object](void* Pointer, FLevel::FActors /*Actors*/)
    { Type.SetObject(Pointer, const_cast<UObject*>(Object)); };
}

bool IsNumberMember(EEditScope Scope, const FProperty& Member)
{
    const ETypeKind Kind = Member.GetSpec().Type->Kind;
    return Kind >= ETypeKind::Int8 && Kind <= ETypeKind::Double &&
           GetEditAccess(Member, true, Scope) == EEditAccess::Editable;
}

/// Null for an array.
const FType* GetKeyType(const FType& Container)
{
    return Container.Kind == ETypeKind::Map   ? Container.GetElement().Struct->GetProperties()[0].GetSpec().Type
           : Container.Kind == ETypeKind::Set ? &Container.GetElement()
                                              : nullptr;
}

bool MayHoldReferences(const FType& Type)
{
    const auto IsSuspect = [](const FProperty& Member) { return MayHoldReferences(*Member.GetSpec().Type); };
    return Type.Kind == ETypeKind::Struct ? std::ranges::any_of(Type.Struct->GetProperties(), IsSuspect)
                                          : Type.Kind == ETypeKind::Object || IsContainer(Type.Kind);
}

/// References have no values until the actors are placed, so keys that may hold some are taken on trust.
void CheckKeysDiffer(const FType& Type, const FLevel::FSetter& Set, size_t Count, const toml::node& Node,
                     const std::string& What)
{
    if (const FType* Key = GetKeyType(Type); Key != nullptr && !MayHoldReferences(*Key))
    {
        const Internal::FTypedValue Trial(Type);
        Set(Trial.Get(), {});
        if (static_cast<size_t>(Type.Num(Trial.Get())) != Count)
        {
            Complain(Node, What + " has the same key twice");
        }
    }
}
}

void Complain(const toml::node& Node, const std::string& Cause)
{
    throw FLevelFault(Node.source().begin.line, Cause);
}

std::vector<FTomlEntry> GetEntries(const toml::node& Table, const std::string& What)
{
    if (!Table.is_table())
    {
        Complain(Table, What + " has to be a table");
    }
    std::vector<FTomlEntry> Entries;
    for (const auto& [Key, Value] : *Table.as_table())
    {
        Entries.push_back({Key.str(), Value});
    }
    std::ranges::sort(Entries, std::less(), [](const FTomlEntry& Entry) { return Entry.Value.get().source().begin; });
    return Entries;
}

const std::string& GetText(const toml::node& Node, const std::string& What)
{
    if (!Node.is_string())
    {
        Complain(Node, What + " has to be text in quotes");
    }
    return Node.as_string()->get();
}

bool FValueReader::AddName(const FName& Name, size_t Placement)
{
    if (PlacementsByName.Contains(Name))
    {
        return false;
    }
    PlacementsByName.Add(Name, Placement);
    return true;
}

FLevel::FSetter FValueReader::Read(const FType& Type, const toml::node& Node, const std::string& What)
{
    switch (Type.Kind)
    {
    case ETypeKind::Struct: return ReadStruct(Type, Node, What);
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: return ReadContainer(Type, Node, What);
    case ETypeKind::Object: return ReadReference(Type, Node, What);
    case ETypeKind::Class:
    {
        const std::string& Name = GetText(Node, What);
        return SetTo(FName(Name).IsNone() ? nullptr
                                          : const_cast<UClass*>(&FindClassNamed(Node, Name, *Type.GetClass())));
    }
    default: return ReadClamped(Type, Node, What);
    }
}

FLevel::FSetter FValueReader::ReadClamped(const FType& Type, const toml::node& Node, const std::string& What) const
{
    FLevel::FSetter Set = Edit != nullptr ? ReadJsonScalar(Type, Node, What) : ReadScalar(Type, Node, What);
    if (Type.Kind >= ETypeKind::Int8 && Type.Kind <= ETypeKind::Double)
    {
        std::ranges::for_each(Clamps, [&](const FProperty* Each) { CheckClamps(*Each, Node, What); });
    }
    return Set;
}

const FProperty& FValueReader::FindEditable(const UStruct& Owner, bool bStruct, const FTomlEntry& Entry) const
{
    const auto IsEditable = [&](const FProperty& Each)
    { return GetEditAccess(Each, bStruct, GetScope()) == EEditAccess::Editable; };
    const FProperty* Property = Owner.FindPropertyByName(Entry.Key);
    if (Property != nullptr && !IsEditable(*Property))
    {
        const char* Rest = Edit == nullptr                      ? "EditInstanceOnly, so a level cannot set it"
                           : GetScope() == EEditScope::Instance ? "EditInstanceOnly, so it cannot be edited here"
                                                                : "EditDefaultsOnly, so it cannot be edited here";
        Complain(Entry.Value, *(Owner.GetName() + "::" + Property->GetName() + " is neither EditAnywhere nor " + Rest));
    }
    if (Property == nullptr)
    {
        std::vector<std::string> Names;
        for (const FProperty& Each : Owner.GetProperties())
        {
            if (IsEditable(Each))
            {
                Names.push_back(Each.GetSpec().Name);
            }
        }
        Complain(Entry.Value, DescribeUnknown(*(Owner.GetName() + " property"), Entry.Key, Names));
    }
    return *Property;
}

FLevel::FSetting FValueReader::ReadSetting(const UStruct& Owner, const FProperty& Property, const toml::node& Node,
                                           const std::string& What)
{
    const bool bMapKey = &Property == Owner.GetProperties().data() && Owner.GetName() == "TPair";
    std::vector<const FProperty*> Outer = Clamps;
    if (bMapKey)
    {
        Clamps.clear();
    }
    else if (HasClamps(Property))
    {
        Clamps.push_back(&Property);
    }
    const FType& Type = *Property.GetSpec().Type;
    FLevel::FSetting Setting{&Property, Read(Type, Node, What)};
    Clamps = std::move(Outer);
    if (Edit != nullptr && Edit->bKeepFixedSizes && IsContainer(Type.Kind) &&
        !Property.GetMetaData("EditFixedSize").IsEmpty())
    {
        Setting.Set = RequireSameCount(Type, std::move(Setting.Set), What);
    }
    return Setting;
}

std::vector<FLevel::FSetting> FValueReader::ReadProperties(const UStruct& Owner, bool bStruct, const toml::node& Table,
                                                           const std::string& What)
{
    std::vector<FLevel::FSetting> Settings;
    for (const FTomlEntry& Entry : GetEntries(Table, What))
    {
        const FProperty& Property = FindEditable(Owner, bStruct, Entry);
        const std::string Path = What + '.' + Property.GetSpec().Name;
        if (std::ranges::count(Settings, &Property, &FLevel::FSetting::Property) > 0)
        {
            Complain(Entry.Value, Path + " is set twice");
        }
        Settings.push_back(ReadSetting(Owner, Property, Entry.Value, Path));
    }
    return Settings;
}

FLevel::FSetter FValueReader::ReadStruct(const FType& Type, const toml::node& Node, const std::string& What)
{
    if (&Type == &Internal::TypeOf<FText>() && !Node.is_table())
    {
        return SetTo(FText::FromString(GetText(Node, What)));
    }
    const std::span<const FProperty> Members = Type.Struct->GetProperties();
    if (Node.is_table() || !std::ranges::all_of(Members, std::bind_front(IsNumberMember, GetScope())))
    {
        return SetMembers(ReadProperties(*Type.Struct, true, Node, What));
    }
    if (!Node.is_array() || Node.as_array()->size() != Members.size())
    {
        Complain(Node, What + " has to be a table, or an array of " + std::to_string(Members.size()) + " numbers");
    }
    std::vector<FLevel::FSetting> Settings;
    for (const toml::node& Element : *Node.as_array())
    {
        const FProperty& Member = Members[Settings.size()];
        Settings.push_back(ReadSetting(*Type.Struct, Member, Element, What + '.' + Member.GetSpec().Name));
    }
    return SetMembers(std::move(Settings));
}

FLevel::FSetter FValueReader::ReadContainer(const FType& Type, const toml::node& Node, const std::string& What)
{
    const ETypeKind KeyKind = Type.Kind == ETypeKind::Map ? GetKeyType(Type)->Kind : ETypeKind::Bool;
    const bool bTakesTable = IsInteger(KeyKind) || KeyKind == ETypeKind::String || KeyKind == ETypeKind::Name;
    std::vector<FElementSetter> Elements;
    if (Node.is_array())
    {
        for (const toml::node& Element : *Node.as_array())
        {
            Elements.push_back(ReadElement(Type, Element, What + '[' + std::to_string(Elements.size()) + ']'));
        }
    }
    else if (bTakesTable)
    {
        for (const FTomlEntry& Entry : GetEntries(Node, What))
        {
            Elements.push_back({ReadMapEntry(*Type.GetElement().Struct, Entry, What + '[' + Cite(Entry.Key) + ']')});
        }
    }
    else
    {
        Complain(Node, What + " has to be an array");
    }
    const size_t Count = Elements.size();
    FLevel::FSetter Set = SetElements(Type, std::move(Elements), What);
    if (Edit != nullptr)
    {
        return RequireCount(Type, std::move(Set), Count, What);
    }
    CheckKeysDiffer(Type, Set, Count, Node, What);
    return Set;
}

FElementSetter FValueReader::ReadElement(const FType& Container, const toml::node& Node, const std::string& What)
{
    if (Edit != nullptr && Node.is_table() && Node.as_table()->contains(FromKey))
    {
        toml::table Members = *Node.as_table();
        const int64 From = Members[FromKey].value_exact<int64>().value_or(-1);
        if (From < 0 || From > INT32_MAX)
        {
            Complain(Node, What + ": $from has to be an index");
        }
        Members.erase(FromKey);
        const FLevel::FSetter Keep = [](void* /*Value*/, FLevel::FActors /*Actors*/) {};
        return {Members.empty() ? Keep : Read(Container.GetElement(), Members, What), static_cast<int32>(From)};
    }
    if (Container.Kind == ETypeKind::Map && (!Node.is_table() || Node.as_table()->size() != 2))
    {
        Complain(Node, What + " has to be a table of Key and Value");
    }
    return {Read(Container.GetElement(), Node, What)};
}

FLevel::FSetter FValueReader::ReadMapEntry(const UScriptStruct& Pair, const FTomlEntry& Entry, const std::string& What)
{
    const FProperty& Key = Pair.GetProperties()[0];
    const FProperty& Value = Pair.GetProperties()[1];
    return SetMembers({{&Key, ReadScalarKey(*Key.GetSpec().Type, Entry.Key, Entry.Value, "the key of " + What)},
                       {&Value, Read(*Value.GetSpec().Type, Entry.Value, What)}});
}

FLevel::FSetter FValueReader::ReadReference(const FType& Type, const toml::node& Node, const std::string& What)
{
    const std::string_view Text = GetText(Node, What);
    if (FName(Text).IsNone())
    {
        return PointAt(Type, nullptr);
    }
    if (Text.starts_with(DefaultObjectPrefix))
    {
        const UClass& Class = FindClassNamed(Node, Text.substr(DefaultObjectPrefix.size()), *Type.GetClass());
        return PointAt(Type, &GetDefaults(Node, Class));
    }
    if (Edit != nullptr)
    {
        const UObject* Object = Edit->FindObject(Text);
        if (Object == nullptr)
        {
            Complain(Node, What + ": " + Cite(Text) + " is nothing that it can point at");
        }
        CheckTarget(Type, *Object->GetClass(), Node, What);
        return PointAt(Type, Object);
    }

    const size_t Dot = Text.find('.');
    const size_t* Index = PlacementsByName.Find(Text.substr(0, Dot));
    if (Index == nullptr)
    {
        std::vector<std::string> Names(Placements.size());
        std::ranges::transform(Placements, Names.begin(), [](const auto& Each) { return Each.Name.View(); });
        Complain(Node, What + ": " + DescribeUnknown("actor", Text.substr(0, Dot), Names));
    }
    const UClass& ActorClass = *Placements[*Index].Class;
    const UObject* Component = Dot != Text.npos ? &FindComponent(Node, ActorClass, Text.substr(Dot + 1)) : nullptr;
    CheckTarget(Type, Component != nullptr ? *Component->GetClass() : ActorClass, Node, What);
    return [&Type, Index = *Index,
            Name = Component != nullptr ? Component->GetFName() : NAME_None](void* Pointer, FLevel::FActors Actors)
    {
        UObject* Target = Index < Actors.size() ? Actors[Index] : nullptr;
        Target = Target != nullptr && !Name.IsNone() ? FObjects::FindInner(*Target, Name) : Target;
        Type.SetObject(Pointer, Target != nullptr && Target->IsA(Type.GetClass()) ? Target : nullptr);
    };
}

const UClass& FValueReader::FindClassNamed(const toml::node& Node, std::string_view Name, const UClass& Base)
{
    const UClass*& Class = ClassesByName.FindOrAdd(Name);
    Class = Class != nullptr ? Class : FindClass(Name);
    if (Class == nullptr)
    {
        std::vector<std::string> Names;
        for (const UClass* Each : Internal::GetAllClasses())
        {
            if (Each->IsChildOf(&Base))
            {
                Names.push_back(Each->GetSpec().Name);
            }
        }
        Complain(Node, DescribeUnknown("class", Name, Names));
    }
    if (!Class->IsChildOf(&Base))
    {
        Complain(Node, Class->GetSpec().Name + " does not derive from " + Base.GetSpec().Name);
    }
    return *Class;
}

const UObject& FValueReader::GetDefaults(const toml::node& Node, const UClass& Class)
{
    const UObject* Defaults = nullptr;
    try
    {
        Defaults = Class.GetDefaultObject();
    }
    catch (const std::exception& Error)
    {
        Complain(Node, "constructing " + Class.GetSpec().Name + " threw: " + Error.what());
    }
    if (Defaults == nullptr)
    {
        Complain(Node, Class.GetSpec().Name + " is abstract");
    }
    return *Defaults;
}

const UObject& FValueReader::FindComponent(const toml::node& Node, const UClass& Class, std::string_view Name)
{
    const UObject& Defaults = GetDefaults(Node, Class);
    const UObject* Component = FObjects::FindInner(Defaults, Name);
    if (Component == nullptr)
    {
        std::vector<std::string> Names;
        for (const UObject* Inner : FObjects::GetInners(Defaults))
        {
            Names.emplace_back(FObjects::GetName(*Inner).View());
        }
        Complain(Node, DescribeUnknown(Class.GetSpec().Name + " component", Name, Names));
    }
    return *Component;
}
}
