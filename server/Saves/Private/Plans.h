#pragma once

#include "Packing.h"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>

namespace Troupe
{
/// False if the class or one of its ancestors is Transient.
bool IsSavedClass(const UClass& Class);
using FClassFilter = bool (*)(const UClass& Class);

/// The saved members of a class or container element, with nested structs laid flat and neighbouring numbers joined,
/// so that packing an object is a few copies and needs no reflection.
struct FPackPlan
{
    enum class EStep : uint8
    {
        Copy,
        Bit,
        /// A struct with nothing to save still takes a byte, so that a count can be checked against the bytes left.
        Filler,
        /// A property that a Blueprint has added. `Size` is its slot, and `Element` the plan of its value.
        Extra,
        String,
        Name,
        Class,
        Object,
        Container,
    };

    struct FStep
    {
        EStep Kind = EStep::Copy;
        ptrdiff_t Offset = 0;
        /// What to copy, or the distance between a container's elements.
        size_t Size = 0;
        const Internal::FType* Type = nullptr;
        const FPackPlan* Element = nullptr;
        bool (*GetBit)(const void* Owner) = nullptr;
    };

    std::vector<FStep> Steps;

    /// `WritePointer` is given the UObject* of each pointer.
    template <class F>
    void Pack(const void* Owner, FPackWriter& Out, const F& WritePointer) const;
};

struct FClassPlan : FPackPlan
{
    enum class EKind : uint8
    {
        Transient,
        Object,
        Component,
        Actor,
    };

    EKind Kind = EKind::Transient;
    std::shared_ptr<const FLayout> Layout;
    /// Of the members that begin with a pointer to something that a snapshot reads: text, elements or an object.
    std::vector<ptrdiff_t> PointerOffsets;
};

/// Makes each plan once. A plan never changes or moves after that, so any thread may read it.
class FPlans
{
public:
    explicit FPlans(FClassFilter InIsWanted = IsSavedClass) : IsWanted(InIsWanted) {}

    /// Makes the plans of the classes that have none yet, and of Blueprints after a reload. It runs their constructors,
    /// so it is for the game's thread.
    void Update();

    const FClassPlan& Get(const UClass& Class) const
    {
        const auto& [Key, Plan] = Shortcuts[GetShortcut(Class)];
        return Key == &Class ? *Plan : *ByClass.at(&Class);
    }

private:
    static size_t GetShortcut(const UClass& Class)
    {
        return reinterpret_cast<uintptr_t>(&Class) / sizeof(UClass) % NumShortcuts;
    }

    std::unique_ptr<FClassPlan> Make(const UClass& Class);
    const FPackPlan& GetElementPlan(const Internal::FType& Type);
    void AddMembers(FPackPlan& Plan, const UStruct& Struct, const void* Base, const void* Owner);
    void AddProperty(FPackPlan& Plan, const FProperty& Property, const void* Base, const void* Owner);
    void AddValue(FPackPlan& Plan, const Internal::FType& Type, const void* Base, const void* Value);
    void AddClassDefaults(FLayout& Layout, const UObject& Default);

    FClassFilter IsWanted;
    uint64 ClassesRevision = 0;
    absl::flat_hash_map<const UClass*, std::unique_ptr<FClassPlan>> ByClass;
    /// A snapshot that is still being written may point at these.
    std::vector<std::unique_ptr<FClassPlan>> Outdated;
    /// A snapshot asks several times for each object, and hashing would be a good part of its time.
    static constexpr size_t NumShortcuts = 1024;
    std::array<std::pair<const UClass*, const FClassPlan*>, NumShortcuts> Shortcuts{};
    std::map<const Internal::FType*, FPackPlan> ByElement;
};

template <class F>
void FPackPlan::Pack(const void* Owner, FPackWriter& Out, const F& WritePointer) const
{
    for (const FStep& Step : Steps)
    {
        const void* Value = static_cast<const char*>(Owner) + Step.Offset;
        switch (Step.Kind)
        {
        case EStep::Copy: Out.Write(Value, Step.Size); break;
        case EStep::Bit: Out.Write(Step.GetBit(Value)); break;
        case EStep::Filler: Out.Write(uint8{}); break;
        case EStep::Extra:
            Step.Element->Pack(static_cast<const Internal::FExtras*>(Value)->Find(static_cast<uint32>(Step.Size)), Out,
                               WritePointer);
            break;
        case EStep::String: Out.WriteText(static_cast<const FString*>(Value)->View()); break;
        case EStep::Name: Out.WriteText(static_cast<const FName*>(Value)->View()); break;
        case EStep::Object: WritePointer(Step.Type->GetObject(Value)); break;
        case EStep::Class:
        {
            const UClass* Class = *static_cast<UClass* const*>(Value);
            Out.WriteText(Class != nullptr ? Class->GetSpec().Name : std::string_view());
            break;
        }
        case EStep::Container:
        {
            const auto Count = static_cast<uint32>(Step.Type->Num(Value));
            const auto* Elements = static_cast<const char*>(Step.Type->GetData(const_cast<void*>(Value)));
            Out.Write(Count);
            if (const FStep& First = Step.Element->Steps[0]; First.Kind == EStep::Copy && First.Size == Step.Size)
            {
                Out.Write(Elements, Count * Step.Size);
                break;
            }
            for (size_t Index = 0; Index < Count; ++Index)
            {
                Step.Element->Pack(Elements + Index * Step.Size, Out, WritePointer);
            }
        }
        }
    }
}
}
