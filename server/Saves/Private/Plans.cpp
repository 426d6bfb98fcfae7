#include "Plans.h"

#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/World/Actor.h>

namespace Troupe
{
namespace
{
using Internal::FType;
using EStep = FPackPlan::EStep;

ptrdiff_t GetDistance(const void* From, const void* To)
{
    return static_cast<const char*>(To) - static_cast<const char*>(From);
}

/// A save goes by names, so it has no place for a property that a subclass's hides.
bool IsSavedIn(const UStruct& Struct, const FProperty& Property)
{
    return Property.IsSaved() && Struct.FindPropertyByName(Property.GetSpec().Name) == &Property;
}

/// Describes a class and the types that it mentions, each once, since a struct may hold an array of its like.
class FLayoutBuilder
{
public:
    explicit FLayoutBuilder(const UClass& Class)
    {
        Layout.Types.emplace_back();
        FSavedType Type = DescribeStruct(Class);
        Layout.Types[0] = std::move(Type);
    }

    FLayout Layout;

private:
    FSavedType DescribeStruct(const UStruct& Struct)
    {
        FSavedType Type{.Name = *Struct.GetName()};
        for (const FProperty& Property : Struct.GetProperties())
        {
            if (IsSavedIn(Struct, Property))
            {
                Type.Members.push_back({Property.GetSpec().Name, GetIndex(*Property.GetSpec().Type)});
            }
        }
        return Type;
    }

    uint32 GetIndex(const FType& Type)
    {
        const auto [Entry, bNew] = Indices.try_emplace(&Type, Layout.Types.size());
        if (!bNew)
        {
            return Entry->second;
        }
        Layout.Types.emplace_back();
        FSavedType Saved = Type.Struct != nullptr ? DescribeStruct(*Type.Struct) : FSavedType{Type.Kind};
        Saved.Element = Internal::IsContainer(Type.Kind) ? GetIndex(Type.GetElement()) : 0;
        if (const UEnum* Enum = Type.GetEnum())
        {
            Saved.Name = *Enum->GetName();
            Saved.Enumerators = Enum->GetEntries();
        }
        Layout.Types[Entry->second] = std::move(Saved);
        return Entry->second;
    }

    std::map<const FType*, uint32> Indices;
};
}

bool IsSavedClass(const UClass& Class)
{
    return !Class.HasAnyClassFlags(EClassFlags::Transient) &&
           (Class.GetSuperClass() == nullptr || IsSavedClass(*Class.GetSuperClass()));
}

void FPlans::Update()
{
    const uint64 Revision = Internal::GetClassesRevision();
    if (Revision == ClassesRevision)
    {
        return;
    }
    for (const UClass* Class : Internal::GetAllClasses())
    {
        if (!ByClass.contains(Class) || Class->GetSpec().Script != nullptr)
        {
            std::unique_ptr<FClassPlan> Plan = Make(*Class);
            Shortcuts[GetShortcut(*Class)] = {Class, Plan.get()};
            Outdated.push_back(std::exchange(ByClass[Class], std::move(Plan)));
        }
    }
    std::erase(Outdated, nullptr);
    ClassesRevision = Revision;
}

std::unique_ptr<FClassPlan> FPlans::Make(const UClass& Class)
{
    auto Plan = std::make_unique<FClassPlan>();
    if (IsWanted(Class) && Class.GetSpec().Construct != nullptr)
    {
        const UObject* Default = Class.GetDefaultObject();
        Plan->Kind = Default->IsA<AActor>()            ? FClassPlan::EKind::Actor
                     : Default->IsA<UActorComponent>() ? FClassPlan::EKind::Component
                                                       : FClassPlan::EKind::Object;
        AddMembers(*Plan, Class, Default, Default);
        for (const FPackPlan::FStep& Step : Plan->Steps)
        {
            if (Step.Kind >= EStep::String)
            {
                Plan->PointerOffsets.push_back(Step.Offset);
            }
        }
        FLayout Layout = FLayoutBuilder(Class).Layout;
        AddClassDefaults(Layout, *Default);
        Plan->Layout = std::make_shared<const FLayout>(std::move(Layout));
    }
    return Plan;
}

void FPlans::AddClassDefaults(FLayout& Layout, const UObject& Default)
{
    for (const UObject* Inner : Internal::FObjects::GetInners(Default))
    {
        if (IsValid(Inner) && IsSavedClass(*Inner->GetClass()))
        {
            Layout.DefaultSubobjects.emplace_back(Inner->GetFName().View());
        }
    }
    for (FSavedMember& Member : Layout.Types[0].Members)
    {
        const FProperty& Property = *Default.GetClass()->FindPropertyByName(Member.Name);
        if (Property.GetMetaData("SaveIfChanged") == "true")
        {
            FPackPlan Plan;
            FPackWriter Packed;
            AddProperty(Plan, Property, &Default, &Default);
            Plan.Pack(&Default, Packed, [&](const UObject* /*Object*/) { Packed.Write(ETarget::Null); });
            Member.ClassDefault.emplace(Packed.GetBytes().begin(), Packed.GetBytes().end());
        }
    }
}

const FPackPlan& FPlans::GetElementPlan(const FType& Type)
{
    const auto [Entry, bNew] = ByElement.try_emplace(&Type);
    if (bNew)
    {
        const Internal::FTypedValue Sample(Type);
        AddValue(Entry->second, Type, Sample.Get(), Sample.Get());
    }
    return Entry->second;
}

void FPlans::AddMembers(FPackPlan& Plan, const UStruct& Struct, const void* Base, const void* Owner)
{
    for (const FProperty& Property : Struct.GetProperties())
    {
        if (IsSavedIn(Struct, Property))
        {
            AddProperty(Plan, Property, Base, Owner);
        }
    }
    if (std::ranges::none_of(Struct.GetProperties(), [&](const FProperty& Each) { return IsSavedIn(Struct, Each); }))
    {
        Plan.Steps.push_back({EStep::Filler});
    }
}

void FPlans::AddProperty(FPackPlan& Plan, const FProperty& Property, const void* Base, const void* Owner)
{
    const Internal::FAccessor& Accessor = Property.GetSpec().Accessor;
    if (Property.IsAdded())
    {
        const FType& Type = *Property.GetSpec().Type;
        Plan.Steps.push_back(
            {EStep::Extra, static_cast<ptrdiff_t>(Accessor.Offset), Accessor.Slot, &Type, &GetElementPlan(Type)});
        return;
    }
    if (Accessor.GetBit != nullptr)
    {
        const ptrdiff_t Offset = GetDistance(Base, Owner) + static_cast<ptrdiff_t>(Accessor.Offset);
        Plan.Steps.push_back({.Kind = EStep::Bit, .Offset = Offset, .GetBit = Accessor.GetBit});
        return;
    }
    AddValue(Plan, *Property.GetSpec().Type, Base, Property.ContainerPtrToValuePtr(const_cast<void*>(Owner)));
}

void FPlans::AddValue(FPackPlan& Plan, const FType& Type, const void* Base, const void* Value)
{
    const ptrdiff_t Offset = GetDistance(Base, Value);
    switch (Type.Kind)
    {
    case ETypeKind::Struct: return AddMembers(Plan, *Type.Struct, Base, Value);
    case ETypeKind::String: return Plan.Steps.push_back({EStep::String, Offset});
    case ETypeKind::Name: return Plan.Steps.push_back({EStep::Name, Offset});
    case ETypeKind::Class: return Plan.Steps.push_back({EStep::Class, Offset});
    case ETypeKind::Object: return Plan.Steps.push_back({EStep::Object, Offset, 0, &Type});
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map:
        return Plan.Steps.push_back(
            {EStep::Container, Offset, Type.GetElement().Size, &Type, &GetElementPlan(Type.GetElement())});
    default: break;
    }
    FPackPlan::FStep* Last = Plan.Steps.empty() ? nullptr : &Plan.Steps.back();
    if (Last != nullptr && Last->Kind == EStep::Copy && Last->Offset + static_cast<ptrdiff_t>(Last->Size) == Offset)
    {
        Last->Size += Type.Size;
        return;
    }
    Plan.Steps.push_back({EStep::Copy, Offset, Type.Size});
}
}
