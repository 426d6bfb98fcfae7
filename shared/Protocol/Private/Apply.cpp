#include <Troupe/Protocol/Binding.h>

#include <Troupe/Internal/TypeOf.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// A default subobject that does not replicate travels as null. The mirror's constructor has made its own, and keeps
/// it.
bool IsUnreplicatedPart(const UObject* Object)
{
    const auto* Component = Cast<UActorComponent>(Object);
    return IsValid(Component) && !Component->GetIsReplicated();
}
}

void FApply::ApplyProperty(const FBinding& Property, UObject& Object, FNetValues Fields) const
{
    ApplyMember(Property, &Object, Fields.data());
}

void FApply::MakeArguments(const FFunctionBinding& Function, FNetValues Fields, FArguments& OutArguments) const
{
    OutArguments.Clear();
    for (const FBinding& Parameter : Function.Parameters)
    {
        void* Value = OutArguments.Add(*Parameter.Local);
        if (Parameter.Net != nullptr)
        {
            Apply(Parameter, Value, &Fields[Parameter.FirstField]);
        }
    }
}

void FApply::ApplyMember(const FBinding& Member, void* Owner, const FNetValue* Fields) const
{
    if (Member.Local != nullptr)
    {
        Internal::EditProperty(*Member.Property, Owner,
                               [&](void* Value) { Apply(Member, Value, Fields + Member.FirstField); });
    }
}

void FApply::Apply(const FBinding& Binding, void* Value, const FNetValue* Fields) const
{
    const FNetType& Type = *Binding.Net;
    const Internal::FType& Local = *Binding.Local;
    const uint64 Bits = Fields->GetBits();
    switch (Type.Kind)
    {
    case ETypeKind::Bool: *static_cast<bool*>(Value) = Bits != 0; break;
    case ETypeKind::Float:
        // A detour through double would change the bits of a signalling NaN.
        *static_cast<float*>(Value) = Type.Step != 0 ? static_cast<float>(FromRealBits(Type, Bits))
                                                     : std::bit_cast<float>(static_cast<uint32>(Bits));
        break;
    case ETypeKind::Double: *static_cast<double*>(Value) = FromRealBits(Type, Bits); break;
    case ETypeKind::String: *static_cast<FString*>(Value) = FString(Fields->GetText()); break;
    case ETypeKind::Name: *static_cast<FName*>(Value) = FName(Fields->GetText()); break;
    case ETypeKind::Struct:
        for (const FBinding& Member : Binding.Children)
        {
            ApplyMember(Member, Value, Fields);
        }
        if (&Local == &Internal::TypeOf<FText>() && FTranslations::GetCurrent() != nullptr)
        {
            FText& Text = *static_cast<FText*>(Value);
            Text = FTranslations::GetCurrent()->Translate(std::move(Text));
        }
        break;
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map:
    {
        const FBinding& Element = Binding.Children.front();
        const size_t Stride = Element.Net->Fields.size();
        const FNetValues Items = Fields->GetItems();
        Local.Resize(Value, static_cast<int32>(Items.size() / Stride));
        auto* Data = static_cast<char*>(Local.GetData(Value));
        for (size_t Index = 0; Index < Items.size() / Stride; ++Index)
        {
            Apply(Element, Data + Index * Element.Local->Size, &Items[Index * Stride]);
        }
        Local.Reindex(Value);
        break;
    }
    case ETypeKind::Object:
        if (Bits != 0 || !IsUnreplicatedPart(Local.GetObject(Value)))
        {
            Local.SetObject(Value, Resolve(Binding, Fields));
        }
        break;
    case ETypeKind::Class:
    {
        UClass* Class = Bindings.GetClassByValue(Bits);
        *static_cast<UClass**>(Value) = Class != nullptr && Class->IsChildOf(Local.GetClass()) ? Class : nullptr;
        break;
    }
    default: Internal::StoreInteger(Type.Kind, Value, Bits); break;
    }
}

UObject* FApply::Resolve(const FBinding& Binding, const FNetValue* Fields) const
{
    // Ids are easy to guess, so a client must not reach through one what the server keeps to itself.
    AActor* Actor = World.FindActor(FActorId{Fields[0].GetBits()});
    if (Actor == nullptr || (Actor->HasAuthority() && (!Actor->bReplicates || World.GetNetMode() == NM_Client)))
    {
        return nullptr;
    }
    UObject* Object = Actor;
    if (Binding.Net->bComponent)
    {
        Object = Internal::FWorldAccess::FindComponent(*Actor, static_cast<uint32>(Fields[1].GetBits()));
    }
    return Object != nullptr && Object->IsA(Binding.Local->GetClass()) ? Object : nullptr;
}
}
