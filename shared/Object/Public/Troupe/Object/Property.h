#pragma once

#include <Troupe/Core/String.h>
#include <Troupe/Internal/Specs.h>

#include <string_view>

/// One UPROPERTY. Its `Owner` arguments are the UObject*, or the pointer to a struct, that holds the value.
class FProperty
{
public:
    /// For Troupe's own use.
    FProperty(Troupe::Internal::FPropertySpec InSpec, bool bInStructMember);

    FString GetName() const { return Spec.Name; }
    FName GetFName() const { return Spec.Name; }
    bool HasAnyPropertyFlags(EPropertyFlags Flags) const { return EnumHasAnyFlags(Spec.Flags, Flags); }
    /// Category, ToolTip and whatever `meta=(...)` says. Empty if there is no such key.
    FString GetMetaData(std::string_view Key) const;

    /// Does it go to clients? A struct's member goes only with its struct.
    bool IsSent() const;
    /// Does it belong in a save? A struct's member is saved only with its struct.
    bool IsSaved() const { return !HasAnyPropertyFlags(EPropertyFlags::Transient); }

    /// Sets the value from text such as `12`, `true`, `Red`, `(X=1,Y=2)` or `(1,2,3)`. Throws Troupe::FError, and
    /// changes nothing, if the text is no such value.
    void ImportText(void* Owner, std::string_view Text) const;

    /// The value, which must be a T. Null for a bit field.
    template <class T = void>
    T* ContainerPtrToValuePtr(void* Owner) const
    {
        if (Spec.Accessor.GetBit != nullptr)
        {
            return nullptr;
        }
        void* Base = static_cast<char*>(Owner) + Spec.Accessor.Offset;
        if (Spec.Accessor.GetAddress != nullptr)
        {
            return static_cast<T*>(Spec.Accessor.GetAddress(Base));
        }
        return static_cast<T*>(
            IsAdded() ? static_cast<Troupe::Internal::FExtras*>(Base)->FindOrAdd(Spec.Accessor.Slot, *Spec.Type)
                      : Base);
    }

    /// For Troupe's own use.
    const Troupe::Internal::FPropertySpec& GetSpec() const { return Spec; }
    /// For Troupe's own use.
    bool IsAdded() const { return Spec.Accessor.Slot != Troupe::Internal::FExtras::NoSlot; }

private:
    Troupe::Internal::FPropertySpec Spec;
    bool bStructMember;
};

/// What UObject::PostEditChangeProperty is told.
struct FPropertyChangedEvent
{
    explicit FPropertyChangedEvent(FProperty* InProperty) : Property(InProperty), MemberProperty(InProperty) {}

    FName GetPropertyName() const { return Property != nullptr ? Property->GetFName() : NAME_None; }
    FName GetMemberPropertyName() const { return MemberProperty != nullptr ? MemberProperty->GetFName() : NAME_None; }

    /// Both are the object's own property, also when only a member or an element of it has changed.
    FProperty* Property;
    FProperty* MemberProperty;
};

// NOLINTBEGIN(bugprone-macro-parentheses): a class and a member cannot be named in parentheses.
/// The member's name, which has to exist for this to compile.
#define GET_MEMBER_NAME_CHECKED(Class, Member)                                                                         \
    (static_cast<void>(static_cast<decltype(Class::Member)*>(nullptr)), FName(#Member))
// NOLINTEND(bugprone-macro-parentheses)

namespace Troupe::Internal
{
/// Calls `Reader` with the address of the property's value, which for a bit field is that of a copy.
template <class F>
void ReadProperty(const FProperty& Property, const void* Owner, F&& Reader)
{
    const FAccessor& Accessor = Property.GetSpec().Accessor;
    const bool bBit = Accessor.GetBit != nullptr && Accessor.GetBit(static_cast<const char*>(Owner) + Accessor.Offset);
    const void* Value = Property.ContainerPtrToValuePtr(const_cast<void*>(Owner));
    Reader(Value != nullptr ? Value : &bBit);
}

/// The same for changing the value.
template <class F>
void EditProperty(const FProperty& Property, void* Owner, F&& Editor)
{
    if (void* Value = Property.ContainerPtrToValuePtr(Owner))
    {
        Editor(Value);
        return;
    }
    const FAccessor& Accessor = Property.GetSpec().Accessor;
    void* Base = static_cast<char*>(Owner) + Accessor.Offset;
    bool bBit = Accessor.GetBit(Base);
    Editor(static_cast<void*>(&bBit));
    Accessor.SetBit(Base, bBit);
}
}
