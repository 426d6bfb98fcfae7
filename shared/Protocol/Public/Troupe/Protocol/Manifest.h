#pragma once

#include <Troupe/Core/ValueLimits.h>
#include <Troupe/Internal/Bytes.h>
#include <Troupe/Object/Class.h>

#include <deque>

namespace Troupe
{
using Internal::ETypeKind;

inline constexpr uint32 ProtocolVersion = 2;
/// Of one class, one RPC or one element of a container, once its structs are flattened.
inline constexpr size_t MaxFields = 4096;
/// How far from 0 a quantised number reaches.
inline constexpr int64 MaxSteps = int64{1} << 31;

struct FNetType;

/// A member of a struct, a property of a class or a parameter of a function.
struct FNetMember
{
    std::string Name;
    const FNetType* Type = nullptr;
    ELifetimeCondition Condition = COND_None;
    bool bHasRule = false;
    bool bAlwaysNotify = false;
    /// Where its fields begin among those of its struct.
    uint32 FirstField = 0;

    bool IsConditional() const { return Condition != COND_None || bHasRule; }
};

/// A type as it travels. A value of it is a flat run of fields: a struct has those of its members, a reference to a
/// component has two (the actor's id and the component's), and anything else is one field.
struct FNetType
{
    ETypeKind Kind = ETypeKind::Bool;
    std::string Name;
    double Step = 0;
    bool bComponent = false;
    const FNetType* Element = nullptr;
    std::vector<FNetMember> Members;
    UEnum::FEntries Enumerators;

    // The manifest works out the rest.

    uint16 Index = 0;
    int32 Depth = 0;
    bool bHasReferences = false;
    /// Does it travel as a difference? Then its bits, less `Lowest`, are at most `Range`.
    bool bNumber = false;
    uint64 Lowest = 0;
    uint64 Range = 0;
    std::vector<const FNetType*> Fields;
    /// For a struct, the index of the member that each field belongs to.
    std::vector<uint16> FieldMembers;

    const FNetMember* FindMember(std::string_view MemberName) const;
};

struct FNetFunction
{
    std::string Name;
    /// One of Server, Client and NetMulticast, and perhaps Reliable.
    EFunctionFlags Flags = EFunctionFlags::None;
    const FNetType* Parameters = nullptr;

    bool IsToServer() const { return EnumHasAnyFlags(Flags, EFunctionFlags::Server); }
    bool IsReliable() const { return EnumHasAnyFlags(Flags, EFunctionFlags::Reliable); }
};

enum class EClassRole : uint8
{
    /// Only there for TSubclassOf to name.
    Other,
    Actor,
    Component,
};

struct FNetClass
{
    std::string Name;
    const FNetClass* Parent = nullptr;
    EClassRole Role = EClassRole::Other;
    /// A struct of its replicated properties.
    const FNetType* State = nullptr;
    std::vector<FNetFunction> Functions;
    uint16 Index = 0;
};

/// Every actor's state begins with the properties of AActor, so these fields are always in the same place.
namespace ActorField
{
inline constexpr uint32 Location = 0;
inline constexpr uint32 Rotation = 3;
/// An array whose elements are a component's id, name and class.
inline constexpr uint32 Components = 10;
inline constexpr uint32 PerComponent = 3;
}

/// The classes of a server. Its parts point at each other, so it can be moved and not copied.
class FManifest
{
public:
    explicit FManifest(int32 InMaxNesting) : MaxNesting(InMaxNesting) {}
    FManifest(FManifest&&) noexcept = default;

    /// Describes every class of this program. Throws FError, naming the property, if one cannot replicate.
    static FManifest FromClasses(std::span<UClass* const> Classes, int32 MaxNesting);
    /// Throws FError if the bytes are no sound manifest.
    static FManifest Decode(FBytesView Bytes, int32 MaxNesting);
    FBytes Encode() const;

    /// These check their argument and complete it, and throw FError if it is unsound.
    const FNetType& AddType(FNetType Type);
    const FNetClass& AddClass(FNetClass Class);

    const std::deque<FNetType>& GetTypes() const { return Types; }
    const std::deque<FNetClass>& GetClasses() const { return Classes; }
    /// The class that a field of kind Class names: its index plus 1. Null for 0, and for nonsense.
    const FNetClass* GetClassByValue(uint64 Value) const
    {
        return Value - 1 < Classes.size() ? &Classes[Value - 1] : nullptr;
    }

    /// Of the protocol. Only a recording's can be older than this program's.
    uint32 Version = ProtocolVersion;
    std::string Game;
    double TickRate = 30;
    uint16 History = 32;
    uint32 MaxCallBytes = 0;

private:
    void CountFields(const FNetType& Type);

    int32 MaxNesting;
    size_t TotalFields = 0;
    std::deque<FNetType> Types;
    std::deque<FNetClass> Classes;
};
}
