#pragma once

#include <Troupe/Internal/TypedValues.h>
#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/NetValue.h>

#include <unordered_map>

class UWorld;

namespace Troupe
{
/// Ties a type of the manifest to a C++ type of this program.
struct FBinding
{
    const FNetType* Net = nullptr;
    /// Null if this program does not know the member, which is then skipped.
    const Internal::FType* Local = nullptr;
    /// The way to the value from its owner. Null for an element or an argument.
    const FProperty* Property = nullptr;
    uint32 FirstField = 0;
    /// One for each member of a struct, or one for a container's element.
    std::vector<FBinding> Children;
};

struct FFunctionBinding
{
    const FNetFunction* Net = nullptr;
    /// Null if this program does not know the function.
    const UFunction* Local = nullptr;
    /// One for each parameter of `Local`. One that the server does not know has a null `Net`.
    std::vector<FBinding> Parameters;
};

struct FClassBinding
{
    const FNetClass* Net = nullptr;
    /// The class of that name, or its nearest ancestor that this program knows.
    UClass* Local = nullptr;
    /// What its mirrors are made as: the same, or if that has pure virtual functions, the nearest ancestor without.
    UClass* Concrete = nullptr;
    /// In the manifest's order.
    std::vector<FBinding> Properties;
    std::vector<FFunctionBinding> Functions;

    /// Null if the manifest lacks it.
    const FFunctionBinding* Find(const UFunction& Function) const;
    uint16 GetIndex(const FFunctionBinding& Function) const
    {
        return static_cast<uint16>(&Function - Functions.data());
    }
};

/// A manifest bound, by name, to the classes of this program.
class FBindings
{
public:
    /// Throws FError, naming the property or parameter, if a type differs. A client goes without Blueprints, even where
    /// a server in its process has them.
    explicit FBindings(const FManifest& Manifest, bool bWithBlueprints = true);

    const FClassBinding& operator[](size_t ClassIndex) const { return Classes[ClassIndex]; }
    /// The binding of that very class, or else of its nearest ancestor that the manifest has, or null.
    const FClassBinding* Find(const UClass* Class) const;
    /// What a field of kind Class stands for. Null for none.
    UClass* GetClassByValue(uint64 Value) const
    {
        return Value - 1 < Classes.size() ? Classes[Value - 1].Local : nullptr;
    }

private:
    std::vector<FClassBinding> Classes;
    std::unordered_map<const UClass*, const FClassBinding*> ByLocal;
};

/// The properties of a class, sorted by how they are captured.
struct FCapturePlan
{
    /// A number or a reference, which no limit applies to, wherever in structs it lies.
    struct FPlainField
    {
        const FBinding* Binding = nullptr;
        ptrdiff_t Offset = 0;
        uint32 Field = 0;
        /// Not 0 for a quantised double, which most fields are.
        double Step = 0;
    };

    /// `Object` is any one of the class.
    FCapturePlan(const FClassBinding& Class, const UObject& Object);

    std::vector<FPlainField> PlainFields;
    /// The indices of the properties that hold anything else.
    std::vector<uint16> OtherProperties;
};

/// Reads C++ values as fields.
class FCapture
{
public:
    FCapture(const FBindings& InBindings, const FValueLimits& InLimits) : Bindings(InBindings), Limits(InLimits) {}

    /// Appends to `Changes` the fields of a property that differ from `Old`, which holds all the fields of its class.
    /// Allocates only for what changed. Throws FError, and appends nothing, if the value is past a limit.
    void CompareProperty(const FBinding& Property, const UObject& Object, FNetValues Old);
    /// The same for the plain fields of a class. It never throws.
    void ComparePlainFields(const FCapturePlan& Plan, const UObject& Object, FNetValues Old);
    /// Overwrites the property's fields in `Fields`, and says whether any changed.
    bool UpdateProperty(const FBinding& Property, const UObject& Object, std::span<FNetValue> Fields);
    std::vector<FNetValue> CaptureArguments(const FFunctionBinding& Function, void* const* Arguments);

    std::vector<FFieldChange> Changes;

private:
    void CompareMember(const FBinding& Member, const void* Owner, const FNetValue* Old, uint32 Field);
    void Compare(const FBinding& Binding, const void* Value, const FNetValue* Old, uint32 Field);
    void CompareContainer(const FBinding& Binding, const void* Value, const FNetValue& Old, uint32 Field);
    void CompareReference(const FBinding& Binding, const UObject* Object, const FNetValue* Old, uint32 Field);
    void CompareText(std::string_view Text, const FNetValue& Old, uint32 Field);
    void CompareBits(uint64 Bits, const FNetValue& Old, uint32 Field);
    /// Moves the changes from `First` on into `Fields`.
    void MoveChanges(size_t First, std::span<FNetValue> Fields);

    const FBindings& Bindings;
    FValueLimits Limits;
};

/// Writes fields into C++ values. A reference to what `World` lacks becomes null.
class FApply
{
public:
    FApply(const FBindings& InBindings, const UWorld& InWorld) : Bindings(InBindings), World(InWorld) {}

    /// `Fields` are those of the whole class.
    void ApplyProperty(const FBinding& Property, UObject& Object, FNetValues Fields) const;

    /// The arguments of one call, alive for as long as this is.
    using FArguments = Internal::FTypedValues;
    void MakeArguments(const FFunctionBinding& Function, FNetValues Fields, FArguments& OutArguments) const;

private:
    void ApplyMember(const FBinding& Member, void* Owner, const FNetValue* Fields) const;
    void Apply(const FBinding& Binding, void* Value, const FNetValue* Fields) const;
    UObject* Resolve(const FBinding& Binding, const FNetValue* Fields) const;

    const FBindings& Bindings;
    const UWorld& World;
};
}
