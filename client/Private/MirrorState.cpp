#include <Troupe/Internal/MirrorState.h>

#include "MirrorSet.h"

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// The properties of AActor, which stand beside the id and the class.
constexpr std::array<std::string_view, ActorProperty::Components> ActorKeys = {"location", "rotation", "scale",
                                                                               "owner"};
constexpr uint32 ScaleField = ActorField::Rotation + 3;
constexpr uint32 OwnerField = ScaleField + 3;
}

bool IsDisplayHint(const FMirrorPart& Part, size_t Property)
{
    const std::string& Name = Part.GetClass().State->Members[Property].Name;
    return Part.GetId() == 0 && (Name == ActorPropertyName::Teleports || Name == ActorPropertyName::TicksSkipped);
}

FMirrorState::FMirrorState(FActorId InId, const FNetClass& Class, FMirrorSet& InSet)
    : Id(InId), Set(&InSet), Self(Class, 0, {})
{
}

void FMirrorState::Read(FBitReader& Reader, FDecodeContext& Context, FMirrorNews* OutNews)
{
    ReadPart(Self, Context.Baseline == 0, Reader, Context, OutNews);
    if (std::ranges::count(Context.Changed, ActorField::Components) != 0) [[unlikely]]
    {
        MatchComponents(Context, OutNews);
    }
    if (!Components.empty())
    {
        ReadIndices(Reader, Components.size(),
                    [&](size_t Index)
                    {
                        const bool bWhole = Reader.ReadBit();
                        ReadPart(Components[Index], bWhole, Reader, Context, OutNews);
                    });
    }
}

void FMirrorState::ReadPart(FMirrorPart& Part, bool bWhole, FBitReader& Reader, FDecodeContext& Context,
                            FMirrorNews* OutNews)
{
    bWhole ? Part.ReadWhole(Reader, Context) : Part.ReadDelta(Reader, Context);
    Context.CheckMemory();
    for (size_t Index = 0; OutNews != nullptr && Index < Context.Changed.size(); ++Index)
    {
        const FPropertyKey Key{Part.GetId(), Part.GetClass().State->FieldMembers[Context.Changed[Index]]};
        if (OutNews->Changed.empty() || OutNews->Changed.back() != Key)
        {
            OutNews->Changed.push_back(Key);
        }
    }
}

void FMirrorState::MatchComponents(FDecodeContext& Context, FMirrorNews* OutNews)
{
    FMirrorNews Unwanted;
    FMirrorNews& News = OutNews != nullptr ? *OutNews : Unwanted;
    std::vector<FMirrorPart> Old = std::exchange(Components, {});
    auto Next = Old.begin();
    const auto RemoveBelow = [&](uint64 Limit)
    {
        for (; Next != Old.end() && Next->GetId() < Limit; ++Next)
        {
            Context.Memory -= Next->MeasureMemory();
            News.RemovedComponents.emplace_back(Next->GetId(), Next->GetName());
        }
    };
    for (FNetValues Entry = Self.GetValues()[ActorField::Components].GetItems(); !Entry.empty();
         Entry = Entry.subspan(ActorField::PerComponent))
    {
        const auto ComponentId = static_cast<uint32>(Entry[0].GetBits());
        const FNetClass* Class = Context.Manifest.GetClassByValue(Entry[2].GetBits());
        if (Class == nullptr || Class->Role != EClassRole::Component ||
            ComponentId <= (Components.empty() ? 0 : Components.back().GetId()))
        {
            ThrowMalformed("a list of components is malformed");
        }
        RemoveBelow(ComponentId);
        if (Next != Old.end() && Next->GetId() == ComponentId)
        {
            Components.push_back(std::move(*Next++));
            continue;
        }
        Context.Memory += Components.emplace_back(*Class, ComponentId, Entry[1]).MeasureMemory();
        News.AddedComponents.push_back(ComponentId);
        Context.CheckMemory();
    }
    RemoveBelow(UINT64_MAX);
}

const FMirrorPart* FMirrorState::FindPart(uint32 Component) const
{
    if (Component == 0)
    {
        return &GetSelf();
    }
    const auto Found = std::ranges::lower_bound(Components, Component, {}, &FMirrorPart::GetId);
    return Found != Components.end() && Found->GetId() == Component ? &*Found : nullptr;
}

const FMirrorPart* FMirrorState::FindComponent(std::string_view Name) const
{
    const auto Found = std::ranges::find(Components, Name, &FMirrorPart::GetName);
    return Found != Components.end() ? &*Found : nullptr;
}

const FMirrorPart* FMirrorState::FindPartByPath(std::string_view& Path) const
{
    const size_t Dot = Path.rfind('.');
    return Dot == std::string_view::npos ? &Self
                                         : FindComponent(std::exchange(Path, Path.substr(Dot + 1)).substr(0, Dot));
}

bool FMirrorState::IsA(std::string_view ClassName) const
{
    const FNetClass* Class = &Self.GetClass();
    while (Class != nullptr && Class->Name != ClassName)
    {
        Class = Class->Parent;
    }
    return Class != nullptr;
}

void FMirrorState::PrefetchValues() const
{
    Self.Prefetch();
    Prefetch(std::span(Components));
}

void FMirrorState::PrefetchTransform() const
{
    PrefetchObject(GetPose());
    PrefetchThrough(&Self.GetValues()[ScaleField], &Self.GetValues()[OwnerField]);
    Set->GetView().Prefetch(GetSlot());
}

size_t FMirrorState::MeasureMemory() const
{
    size_t Memory = Self.MeasureMemory();
    for (const FMirrorPart& Part : Components)
    {
        Memory += Part.MeasureMemory();
    }
    return Memory;
}

FSlot FMirrorState::GetSlot() const
{
    return Set->GetSlot(*this);
}

const FMirrorPose& FMirrorState::GetPose() const
{
    return Set->GetPose(GetSlot());
}

const FMirrorPart& FMirrorState::GetSelf() const
{
    Self.CopyPose(GetPose());
    return Self;
}

const FDynamicValues& FMirrorState::GetDynamicValues() const
{
    return Set->GetValues();
}

FVector FMirrorState::GetLocation() const
{
    return GetPose().GetLocation(GetClass());
}

FRotator FMirrorState::GetRotation() const
{
    return GetPose().GetRotation(GetClass());
}

FVector FMirrorState::GetScale() const
{
    const auto GetReal = [&](uint32 Field)
    { return FromRealBits(*GetClass().State->Fields[Field], Self.GetValues()[Field].GetBits()); };
    return {GetReal(ScaleField), GetReal(ScaleField + 1), GetReal(ScaleField + 2)};
}

Internal::FPose FMirrorState::GetDisplayPose() const
{
    return Set->GetView().GetDisplayPose(*this);
}

FActorId FMirrorState::GetOwnerId() const
{
    return FActorId{Self.GetValues()[OwnerField].GetBits()};
}

FValue FMirrorState::GetProperty(std::string_view Name) const
{
    const FMirrorPart* Part = FindPartByPath(Name);
    if (Part == &Self)
    {
        Self.CopyPose(GetPose());
    }
    const FNetMember* Property = Part != nullptr ? Part->GetClass().State->FindMember(Name) : nullptr;
    if (Property == nullptr || !Part->IsShown(Property - Part->GetClass().State->Members.data()))
    {
        return {};
    }
    return GetDynamicValues().ToValue(*Property->Type, Part->GetValues(*Property));
}

FValue FMirrorState::ToValue() const
{
    return Describe(nullptr);
}

FValue FMirrorState::DescribeNews(const FMirrorNews& News) const
{
    return Describe(&News);
}

FValue::FObject FMirrorState::DescribeProperties(const FMirrorPart& Part, size_t First, size_t End,
                                                 const FMirrorNews* News) const
{
    FValue::FObject Object;
    const std::vector<FNetMember>& Properties = Part.GetClass().State->Members;
    for (size_t Index = First; Index < std::min(End, Properties.size()); ++Index)
    {
        const FPropertyKey Key{Part.GetId(), static_cast<uint16>(Index)};
        if (Part.IsShown(Index) && !IsDisplayHint(Part, Index) &&
            (News == nullptr || std::ranges::binary_search(News->Changed, Key)))
        {
            const bool bOfActor = &Part == &Self && Index < ActorKeys.size();
            Object.emplace_back(bOfActor ? ActorKeys[Index] : Properties[Index].Name,
                                GetDynamicValues().ToValue(*Properties[Index].Type, Part.GetValues(Properties[Index])));
        }
    }
    return Object;
}

FValue FMirrorState::Describe(const FMirrorNews* News) const
{
    FValue::FObject Object = DescribeProperties(GetSelf(), 0, ActorKeys.size(), News);
    Object.insert(Object.begin(), {{"id", Troupe::ToValue(Id)}, {"class", GetClassName()}});
    Object.emplace_back("properties", FValue::Object(DescribeProperties(Self, ActorKeys.size() + 1, MaxFields, News)));

    FValue::FObject Parts;
    for (size_t Index = 0; News != nullptr && Index < News->RemovedComponents.size(); ++Index)
    {
        if (const std::string& Name = News->RemovedComponents[Index].second; FindComponent(Name) == nullptr)
        {
            Parts.emplace_back(Name, FValue());
        }
    }
    for (const FMirrorPart& Part : Components)
    {
        const bool bWhole = News == nullptr || std::ranges::binary_search(News->AddedComponents, Part.GetId());
        FValue::FObject Properties = DescribeProperties(Part, 0, MaxFields, bWhole ? nullptr : News);
        if (bWhole || !Properties.empty())
        {
            Parts.emplace_back(Part.GetName(), FValue::Object({{"class", Part.GetClass().Name},
                                                               {"properties", FValue::Object(std::move(Properties))}}));
        }
    }
    if (!Parts.empty())
    {
        Object.emplace_back("components", FValue::Object(std::move(Parts)));
    }
    return FValue::Object(std::move(Object));
}
}
