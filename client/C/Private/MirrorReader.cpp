#include "MirrorReader.h"

#include "Boundary.h"

namespace Troupe::C
{
namespace
{
/// What is remembered of a part, besides each property by its index.
constexpr size_t AllProperties = MaxFields;
constexpr size_t AllComponents = MaxFields + 1;
}

TroupeActor DescribeActor(const FMirrorState& Mirror)
{
    const FVector Location = Mirror.GetLocation();
    const FRotator Rotation = Mirror.GetRotation();
    const FVector Scale = Mirror.GetScale();
    const Internal::FPose Shown = Mirror.GetDisplayPose();
    return {.id = static_cast<TroupeActorId>(Mirror.GetId()),
            .owner = static_cast<TroupeActorId>(Mirror.GetOwnerId()),
            .class_name = Mirror.GetClassName().c_str(),
            .updated_tick = Mirror.GetTick(),
            .moved_tick = Mirror.GetMovedTick(),
            .location = {Location.X, Location.Y, Location.Z},
            .rotation = {Rotation.Pitch, Rotation.Yaw, Rotation.Roll},
            .scale = {Scale.X, Scale.Y, Scale.Z},
            .display_location = {Shown.Location.X, Shown.Location.Y, Shown.Location.Z},
            .display_rotation = {Shown.Rotation.Pitch, Shown.Rotation.Yaw, Shown.Rotation.Roll}};
}

bool IsListed(const FMirrorPart& Part, size_t Property)
{
    return Part.GetId() != 0 || Property == ActorProperty::Owner ||
           (Property > ActorProperty::Components && !IsDisplayHint(Part, Property));
}

const FMirrorPart& RequirePart(const FMirrorState& Mirror, std::string_view Component)
{
    const FMirrorPart* Part = Component.empty() ? &Mirror.GetSelf() : Mirror.FindComponent(Component);
    if (Part == nullptr)
    {
        throw FRefusal(TROUPE_ERROR_NO_NAME,
                       "this " + Mirror.GetClassName() + " has no replicated component " + Quote(Component));
    }
    return *Part;
}

template <class F>
TroupeValue FMirrorReader::Remember(const FMirrorPart& Part, size_t What, F&& Build)
{
    const std::pair Key(&Part, What);
    const auto Found = Known.find(Key);
    return Found != Known.end() ? Found->second : Known.emplace(Key, Build()).first->second;
}

TroupeValue FMirrorReader::ReadComponents(const FMirrorState& Mirror)
{
    return Remember(Mirror.GetSelf(), AllComponents,
                    [&]
                    {
                        std::vector<TroupeValue> Members;
                        for (const FMirrorPart& Part : Mirror.GetComponents())
                        {
                            Members.push_back(Store.AddName(Store.AddText(Part.GetClass().Name), Part.GetName()));
                        }
                        return Store.AddItems(TROUPE_VALUE_STRUCT, std::move(Members));
                    });
}

TroupeValue FMirrorReader::ReadProperties(const FMirrorState& Mirror, const FMirrorPart& Part)
{
    const auto Build = [&]
    {
        const std::vector<FNetMember>& Properties = Part.GetClass().State->Members;
        std::vector<TroupeValue> Members;
        for (size_t Index = 0; Index < Properties.size(); ++Index)
        {
            if (IsListed(Part, Index))
            {
                Members.push_back(Store.AddName(ReadProperty(Mirror, Part, Index), Properties[Index].Name));
            }
        }
        return Store.AddItems(TROUPE_VALUE_STRUCT, std::move(Members));
    };
    return Remember(Part, AllProperties, Build);
}

TroupeValue FMirrorReader::ReadProperty(const FMirrorState& Mirror, const FMirrorPart& Part, std::string_view Name)
{
    const FNetType& State = *Part.GetClass().State;
    const FNetMember* Property = State.FindMember(Name);
    if (Property == nullptr)
    {
        throw FRefusal(TROUPE_ERROR_NO_NAME, Part.GetClass().Name + " has no replicated property " + Quote(Name));
    }
    return ReadProperty(Mirror, Part, Property - State.Members.data());
}

TroupeValue FMirrorReader::ReadProperty(const FMirrorState& Mirror, const FMirrorPart& Part, size_t Index)
{
    if (!Part.IsShown(Index))
    {
        return NullValue;
    }
    const FNetMember& Property = Part.GetClass().State->Members[Index];
    const FNetType& Type = *Property.Type;
    const auto Build = [&] { return Store.AddValue(Mirror.GetDynamicValues(), Type, Part.GetValues(Property)); };
    // Only lists of items are worth it: the store keeps each text once anyway.
    return Type.Kind == ETypeKind::Struct || Internal::IsContainer(Type.Kind) ? Remember(Part, Index, Build) : Build();
}
}
