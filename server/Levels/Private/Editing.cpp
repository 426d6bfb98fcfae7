#include <Troupe/Levels/Editing.h>

#include "ValueReader.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/World/GameModeBase.h>

namespace Troupe
{
namespace
{
/// Calls `Use` with the TOML node that stands for the value.
void VisitAsToml(const FValue& Value, const std::function<void(toml::node&&)>& Use)
{
    switch (Value.GetKind())
    {
    // Like null, a date is a value of no type.
    case FValue::EKind::Null: return Use(toml::value(toml::date{}));
    case FValue::EKind::Bool: return Use(toml::value(Value.AsBool()));
    case FValue::EKind::Integer:
        return Value.AsDouble() > 0 && Value.AsUInt64() > INT64_MAX ? Use(toml::value(Value.ToJson()))
                                                                    : Use(toml::value(Value.AsInt64()));
    case FValue::EKind::Float: return Use(toml::value(Value.AsDouble()));
    case FValue::EKind::String: return Use(toml::value(Value.AsString()));
    case FValue::EKind::Array:
    {
        toml::array Array;
        for (const FValue& Element : Value.AsArray())
        {
            VisitAsToml(Element, [&](toml::node&& Node) { Array.push_back(std::move(Node)); });
        }
        return Use(std::move(Array));
    }
    case FValue::EKind::Object:
    {
        toml::table Table;
        for (const auto& Member : Value.AsObject())
        {
            VisitAsToml(Member.second, [&](toml::node&& Node) { Table.insert(Member.first, std::move(Node)); });
        }
        return Use(std::move(Table));
    }
    }
}

const std::vector<FLevel::FPlacement> NoPlacements;
}

EEditAccess GetEditAccess(const FProperty& Property, bool bStructMember, EEditScope Scope)
{
    using enum EPropertyFlags;
    const bool bInstance = Scope == EEditScope::Instance;
    if (Property.HasAnyPropertyFlags(EditAnywhere | (bInstance ? EditInstanceOnly : EditDefaultsOnly)))
    {
        return EEditAccess::Editable;
    }
    if (Property.HasAnyPropertyFlags(VisibleAnywhere | (bInstance ? VisibleInstanceOnly : VisibleDefaultsOnly)))
    {
        return EEditAccess::Visible;
    }
    const bool bForOtherScope =
        Property.HasAnyPropertyFlags(EditDefaultsOnly | EditInstanceOnly | VisibleDefaultsOnly | VisibleInstanceOnly);
    return bStructMember && !bForOtherScope ? EEditAccess::Editable : EEditAccess::Hidden;
}

bool IsRelativeTransform(const FName& Property)
{
    return Property == "RelativeLocation" || Property == "RelativeRotation" || Property == "RelativeScale3D";
}

bool IsMadeByServer(const UClass& Class)
{
    return Class.IsChildOf(AGameModeBase::StaticClass()) || Class.IsChildOf(AGameStateBase::StaticClass()) ||
           Class.IsChildOf(APlayerController::StaticClass()) || Class.IsChildOf(APlayerState::StaticClass());
}

bool IsActorName(std::string_view Text)
{
    constexpr size_t MaxBytes = 64;
    return !FName(Text).IsNone() && Text.size() <= MaxBytes && Printable(Text) == Text && Text.find('.') == Text.npos &&
           !Text.starts_with(DefaultObjectPrefix);
}

FLevel::FSetter FEditReader::Read(const Internal::FType& Type, const FValue& Value, const std::string& What) const
{
    FLevel::FSetter Set;
    VisitAsToml(Value, [&](const toml::node& Node) { Set = FValueReader(NoPlacements, this).Read(Type, Node, What); });
    return Set;
}

std::vector<FLevel::FSetting> FEditReader::ReadProperties(const UClass& Class, const FValue& Values,
                                                          const std::string& What) const
{
    std::vector<FLevel::FSetting> Settings;
    VisitAsToml(Values, [&](const toml::node& Node)
                { Settings = FValueReader(NoPlacements, this).ReadProperties(Class, false, Node, What); });
    return Settings;
}
}
