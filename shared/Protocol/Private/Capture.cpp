#include <Troupe/Protocol/Binding.h>

#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// Can the other side know of it?
bool IsShared(const AActor* Actor)
{
    return Actor != nullptr &&
           (!Actor->HasAuthority() || (IsValid(Actor) && Actor->bReplicates && Actor->GetNetMode() != NM_Client));
}

template <class T>
uint64 GetRealBits(const FNetType& Type, const void* Value)
{
    using FBits = std::conditional_t<sizeof(T) == 4, uint32, uint64>;
    const T Real = *static_cast<const T*>(Value);
    return Type.Step != 0 ? Quantize(Real, Type.Step) : std::bit_cast<FBits>(Real);
}

/// False unless all of the member is plain.
bool ListPlainFields(const FBinding& Member, const UObject& Object, const void* Owner, uint32 Field,
                     std::vector<FCapturePlan::FPlainField>& Out)
{
    const void* Value = Member.Local != nullptr && !Member.Property->IsAdded()
                            ? Member.Property->ContainerPtrToValuePtr(const_cast<void*>(Owner))
                            : nullptr;
    const ETypeKind Kind = Member.Net->Kind;
    if (Value == nullptr || Kind == ETypeKind::String || Kind == ETypeKind::Name || Internal::IsContainer(Kind))
    {
        return false;
    }
    if (Kind == ETypeKind::Struct)
    {
        return std::ranges::all_of(Member.Children, [&](const FBinding& Child)
                                   { return ListPlainFields(Child, Object, Value, Field + Member.FirstField, Out); });
    }
    Out.push_back({&Member, static_cast<const char*>(Value) - reinterpret_cast<const char*>(&Object),
                   Field + Member.FirstField, Kind == ETypeKind::Double ? Member.Net->Step : 0});
    return true;
}
}

FCapturePlan::FCapturePlan(const FClassBinding& Class, const UObject& Object)
{
    for (size_t Index = 0; Index < Class.Properties.size(); ++Index)
    {
        if (const size_t Before = PlainFields.size();
            !ListPlainFields(Class.Properties[Index], Object, &Object, 0, PlainFields))
        {
            PlainFields.resize(Before);
            OtherProperties.push_back(static_cast<uint16>(Index));
        }
    }
}

void FCapture::ComparePlainFields(const FCapturePlan& Plan, const UObject& Object, FNetValues Old)
{
    for (const auto& [Binding, Offset, Field, Step] : Plan.PlainFields)
    {
        const void* Value = reinterpret_cast<const char*>(&Object) + Offset;
        if (Step != 0)
        {
            CompareBits(Quantize(*static_cast<const double*>(Value), Step), Old[Field], Field);
            continue;
        }
        Compare(*Binding, Value, &Old[Field], Field);
    }
}

void FCapture::CompareProperty(const FBinding& Property, const UObject& Object, FNetValues Old)
{
    const size_t First = Changes.size();
    try
    {
        CompareMember(Property, &Object, Old.data(), 0);
    }
    catch (...)
    {
        Changes.resize(First);
        throw;
    }
}

bool FCapture::UpdateProperty(const FBinding& Property, const UObject& Object, std::span<FNetValue> Fields)
{
    const size_t First = Changes.size();
    CompareProperty(Property, Object, Fields);
    const bool bChanged = Changes.size() > First;
    MoveChanges(First, Fields);
    return bChanged;
}

std::vector<FNetValue> FCapture::CaptureArguments(const FFunctionBinding& Function, void* const* Arguments)
{
    std::vector<FNetValue> Fields(Function.Net->Parameters->Fields.size());
    for (size_t Index = 0; Index < Function.Parameters.size(); ++Index)
    {
        if (const FBinding& Parameter = Function.Parameters[Index]; Parameter.Net != nullptr)
        {
            Changes.clear();
            Compare(Parameter, Arguments[Index], GetZeroValues().data(), Parameter.FirstField);
            MoveChanges(0, Fields);
        }
    }
    return Fields;
}

void FCapture::CompareMember(const FBinding& Member, const void* Owner, const FNetValue* Old, uint32 Field)
{
    if (Member.Local != nullptr)
    {
        Internal::ReadProperty(*Member.Property, Owner, [&](const void* Value)
                               { Compare(Member, Value, Old + Member.FirstField, Field + Member.FirstField); });
    }
}

void FCapture::Compare(const FBinding& Binding, const void* Value, const FNetValue* Old, uint32 Field)
{
    const FNetType& Type = *Binding.Net;
    switch (Type.Kind)
    {
    case ETypeKind::Bool: CompareBits(*static_cast<const bool*>(Value) ? 1 : 0, *Old, Field); break;
    case ETypeKind::Float: CompareBits(GetRealBits<float>(Type, Value), *Old, Field); break;
    case ETypeKind::Double: CompareBits(GetRealBits<double>(Type, Value), *Old, Field); break;
    case ETypeKind::String: CompareText(static_cast<const FString*>(Value)->View(), *Old, Field); break;
    case ETypeKind::Name: CompareText(static_cast<const FName*>(Value)->View(), *Old, Field); break;
    case ETypeKind::Struct:
        for (const FBinding& Member : Binding.Children)
        {
            CompareMember(Member, Value, Old, Field);
        }
        break;
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: CompareContainer(Binding, Value, *Old, Field); break;
    case ETypeKind::Object: CompareReference(Binding, Binding.Local->GetObject(Value), Old, Field); break;
    case ETypeKind::Class:
    {
        const FClassBinding* Class = Bindings.Find(*static_cast<UClass* const*>(Value));
        CompareBits(Class != nullptr ? Class->Net->Index + 1 : 0, *Old, Field);
        break;
    }
    default: CompareBits(Internal::LoadInteger(Type.Kind, Value), *Old, Field); break;
    }
}

void FCapture::CompareContainer(const FBinding& Binding, const void* Value, const FNetValue& Old, uint32 Field)
{
    const FBinding& Element = Binding.Children.front();
    const FNetValues OldItems = Old.GetItems();
    const size_t Stride = Element.Net->Fields.size();
    const auto Count = static_cast<size_t>(Binding.Local->Num(Value));
    if (Count == 0 && OldItems.empty())
    {
        return;
    }
    CheckContainerSize(Count, Limits);

    // The elements' changes go on the same list for a moment, and become one change of the container.
    const size_t First = Changes.size();
    const auto* Data = static_cast<const char*>(Binding.Local->GetData(const_cast<void*>(Value)));
    for (size_t Index = 0; Index < Count; ++Index)
    {
        const size_t Item = Index * Stride;
        Compare(Element, Data + Index * Element.Local->Size,
                Item < OldItems.size() ? &OldItems[Item] : GetZeroValues().data(), static_cast<uint32>(Item));
    }
    if (Changes.size() > First || Count * Stride != OldItems.size())
    {
        std::vector<FNetValue> Items(Count * Stride);
        std::copy_n(OldItems.begin(), std::min(OldItems.size(), Items.size()), Items.begin());
        MoveChanges(First, Items);
        Changes.push_back({Field, FNetValue::FromItems(std::move(Items))});
    }
}

void FCapture::CompareReference(const FBinding& Binding, const UObject* Object, const FNetValue* Old, uint32 Field)
{
    const auto* Actor = Binding.Net->bComponent ? nullptr : static_cast<const AActor*>(Object);
    if (Binding.Net->bComponent)
    {
        const auto* Component = static_cast<const UActorComponent*>(Object);
        const uint32 Id =
            Component != nullptr && IsShared(Component->GetOwner()) ? Internal::FWorldAccess::GetNetId(*Component) : 0;
        Actor = Id != 0 ? Component->GetOwner() : nullptr;
        CompareBits(Id, Old[1], Field + 1);
    }
    CompareBits(IsShared(Actor) ? static_cast<uint64>(Actor->GetActorId()) : 0, Old[0], Field);
}

void FCapture::CompareText(std::string_view Text, const FNetValue& Old, uint32 Field)
{
    if (Text != Old.GetText())
    {
        CheckStringSize(Text.size(), Limits);
        Changes.push_back({Field, FNetValue::FromText(std::string(Text))});
    }
}

void FCapture::CompareBits(uint64 Bits, const FNetValue& Old, uint32 Field)
{
    if (Bits != Old.GetBits())
    {
        Changes.push_back({Field, FNetValue(Bits)});
    }
}

void FCapture::MoveChanges(size_t First, std::span<FNetValue> Fields)
{
    for (FFieldChange& Change : std::span(Changes).subspan(First))
    {
        Fields[Change.Field] = std::move(Change.Value);
    }
    Changes.resize(First);
}
}
