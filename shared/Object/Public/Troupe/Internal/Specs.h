#pragma once

#include <Troupe/Internal/Extras.h>
#include <Troupe/Object/Flags.h>
#include <Troupe/Object/Lifetime.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

class APlayerController;

// What a class, property or function is made from, by generated code or at run time.

namespace Troupe::Internal
{
using FMetadata = std::vector<std::pair<std::string, std::string>>;

/// Calls a function with pointers to its arguments. `Result` points at a constructed value, or is null.
using FInvoker = void (*)(UObject* Object, void* const* Arguments, void* Result);

/// The same for a function that may be a script's.
using FClosure = std::function<void(UObject* Object, void* const* Arguments, void* Result)>;

/// Calls what the object's Blueprint has by that name, or else `Native` unless that is null.
void InvokeEvent(UObject& Object, std::string_view Name, FInvoker Native, void* const* Arguments, void* Result);

enum class EStateSlot : uint32;
struct FClassScript;

/// A named rule that says whether a player may see a property.
using FVisibilityRule = bool (*)(const UObject& Object, const APlayerController* Viewer);

/// The way from an owner (a UObject*, or a pointer to a struct) to one of its values.
struct FAccessor
{
    /// Added to the owner first: the place of a base struct, or of an object's FExtras.
    size_t Offset = 0;
    /// Where in those the value is. Within a class and its descendants, a slot is never given to another property.
    uint32 Slot = FExtras::NoSlot;
    /// Null when the offset is all there is to it.
    void* (*GetAddress)(void* Owner) = nullptr;
    /// A bit field has no address, and has these in its place.
    bool (*GetBit)(const void* Owner) = nullptr;
    void (*SetBit)(void* Owner, bool bValue) = nullptr;
};

struct FPropertySpec
{
    std::string Name;
    EPropertyFlags Flags = EPropertyFlags::None;
    ELifetimeCondition Condition = COND_None;
    double Quantize = 0;
    FMetadata Metadata;

    const FType* Type = nullptr;
    FAccessor Accessor;
    /// The OnRep function. It is given the old value only if it asks for it.
    FInvoker Notify = nullptr;
    bool bNotifyTakesOldValue = false;
    FVisibilityRule Rule = nullptr;
};

struct FFunctionSpec
{
    std::string Name;
    EFunctionFlags Flags = EFunctionFlags::None;
    std::vector<std::string> Parameters;
    FMetadata Metadata;

    std::vector<const FType*> ParameterTypes;
    const FType* ResultType = nullptr;
    /// A bit for each parameter that is a reference to be written to.
    uint64 OutParameters = 0;
    bool bStatic = false;
    /// Has a Blueprint added it?
    bool bScripted = false;
    /// For an RPC, these are its _Implementation and _Validate.
    FClosure Invoke;
    FClosure Validate;
    /// For a Stateful function `Invoke` goes by the actor's state, and this is the _Implementation.
    FClosure InvokeWithoutState;
    /// For an event `Invoke` goes by the object's Blueprint, and this is the _Implementation, if there is one.
    FInvoker InvokeWithoutScript = nullptr;
    /// Given out by the class.
    EStateSlot StateSlot{};
};

/// What one class says about a state, which it adds, extends or replaces.
struct FStateSpec
{
    std::string Name;
    /// Empty keeps the inherited one.
    std::string Parent;
    bool bAuto = false;
    bool bReplace = false;
    /// By the name of the function: BeginState, EndState, Tick, Latent or a Stateful one.
    std::vector<std::pair<std::string, FClosure>> Overrides;
};

struct FClassSpec
{
    std::string Name;
    EClassFlags Flags = EClassFlags::None;
    FMetadata Metadata;

    UClass* Super = nullptr;
    size_t Size = 0;
    size_t Alignment = 0;
    /// Null if the C++ class is abstract.
    UObject* (*Construct)(void* Memory) = nullptr;
    bool bOverridesRelevancy = false;
    std::vector<FPropertySpec> Properties;
    std::vector<FFunctionSpec> Functions;
    /// These two leave out what is inherited.
    std::vector<FStateSpec> States;
    std::vector<const UClass*> Interfaces;
    /// Counted by the class, with the inherited ones.
    uint32 NumStatefulFunctions = 0;
    /// Of its objects' FExtras. 0 for a C++ class.
    size_t ExtrasOffset = 0;
    /// Null unless it is a Blueprint.
    std::shared_ptr<const FClassScript> Script;
    /// Counts the times that it has been defined anew.
    uint32 Revision = 0;
};
}
