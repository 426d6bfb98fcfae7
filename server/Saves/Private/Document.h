#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/Object/Class.h>

#include <memory>
#include <optional>

// A save in memory. schemas/Save.fbs says what each field means.

namespace Troupe
{
using Internal::ETypeKind;
using FNamePath = std::vector<std::string>;

struct FSavedMember
{
    std::string Name;
    uint32 Type = 0;
    std::optional<FBytes> ClassDefault;
};

struct FSavedType
{
    ETypeKind Kind = ETypeKind::Struct;
    std::string Name;
    uint32 Element = 0;
    std::vector<FSavedMember> Members;
    UEnum::FEntries Enumerators;
};

struct FLayout
{
    std::vector<FSavedType> Types;
    std::vector<std::string> DefaultSubobjects;

    const std::string& GetClassName() const { return Types[0].Name; }
};

enum class ERole : uint8
{
    Subobject,
    Loose,
    Actor,
    GameMode,
    GameState,
    Controller,
    PlayerState,
};

/// What is saved of an object beside its names and values.
struct FSavedHead
{
    uint64 Id = 0;
    uint64 Holder = 0;
    double LifeSpan = 0;
    uint64 NamesMade = 0;
    ERole Role = ERole::Subobject;
    bool bTickToggled = false;
    bool bRegistered = false;
    bool bReplicates = false;
};

/// A record brings its layout along, so it can move from one document to the next without being understood.
struct FSavedObject : FSavedHead
{
    std::shared_ptr<const FLayout> Layout;
    FNamePath Path;
    std::string Name;
    FBytes Values;
};

struct FLink
{
    uint64 Id = 0;
    FNamePath Path;
    FNamePath Slot;
    ETypeKind Kind = ETypeKind::Object;
    FBytes Target;
};

struct FDocument
{
    double TimeSeconds = 0;
    uint64 NamesMade = 0;
    std::vector<FSavedObject> Records;
    std::vector<FLink> Links;

    bool IsEmpty() const { return Records.empty() && Links.empty(); }
    /// Adds the other's records and links.
    void Append(const FDocument& Other);

    /// Both throw FError: for a document past MaxBytes, and for bytes that are none.
    FBytes Encode() const;
    static FDocument Decode(FBytesView Bytes);

    /// Within the longest value that SQLite takes.
    static constexpr size_t MaxBytes = 900'000'000;
};

using FSharedDocument = std::shared_ptr<const FDocument>;
}
