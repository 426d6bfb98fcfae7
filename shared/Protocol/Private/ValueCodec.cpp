#include <Troupe/Protocol/ValueCodec.h>

#include <Troupe/Core/Error.h>

namespace Troupe
{
namespace
{
const FNetValue Zero;

bool IsExactReal(const FNetType& Type)
{
    return (Type.Kind == ETypeKind::Float || Type.Kind == ETypeKind::Double) && Type.Step == 0;
}

uint32 GetRealWidth(const FNetType& Type)
{
    return Type.Kind == ETypeKind::Float ? 32 : 64;
}

/// The new value keeps the base's last elements, its "tail", so that an insertion or a removal anywhere is cheap.
/// Before the tail, fields that the base also has are sent if they differ, and any further ones all are.
void WriteContainer(FBitWriter& Writer, const FNetType& Element, FNetValues Base, FNetValues Items)
{
    const size_t Stride = Element.Fields.size();
    const size_t Common = std::min(Base.size(), Items.size());
    const auto TailEnd = std::mismatch(Items.rbegin(), Items.rbegin() + Common, Base.rbegin()).first;
    const size_t Tail = static_cast<size_t>(TailEnd - Items.rbegin()) / Stride * Stride;
    Writer.WriteNumber(Items.size() / Stride, SmallOrder);
    if (!Base.empty())
    {
        Writer.WriteNumber(Tail / Stride, SmallOrder);
        FIndexWriter Indices(Writer);
        for (size_t Index = 0; Index < Common - Tail; ++Index)
        {
            if (Items[Index] != Base[Index])
            {
                Indices.Write(Index);
                WriteField(Writer, *Element.Fields[Index % Stride], Base[Index], Items[Index]);
            }
        }
        Indices.End();
    }
    for (size_t Index = Common - Tail; Index < Items.size() - Tail; ++Index)
    {
        WriteField(Writer, *Element.Fields[Index % Stride], Zero, Items[Index]);
    }
}

FNetValue ReadContainer(FBitReader& Reader, const FNetType& Element, FNetValues Base, const FValueLimits& Limits)
{
    const size_t Stride = Element.Fields.size();
    const uint64 Count = Reader.ReadNumber(SmallOrder);
    CheckContainerSize(Count, Limits);
    const size_t Size = Count * Stride;
    const size_t Common = std::min(Base.size(), Size);
    const uint64 TailCount = Base.empty() ? 0 : Reader.ReadNumber(SmallOrder);
    if (TailCount > Common / Stride || Size - Common > Reader.GetBitsLeft())
    {
        ThrowMalformed("a container's size is not what it says");
    }
    Reader.CountNewFields(Size - Common);
    const size_t Tail = TailCount * Stride;

    std::vector<FNetValue> Items;
    Items.reserve(Size);
    Items.assign(Base.begin(), Base.begin() + (Common - Tail));
    if (!Base.empty())
    {
        ReadIndices(Reader, Items.size(), [&](size_t Index)
                    { Items[Index] = ReadField(Reader, *Element.Fields[Index % Stride], Base[Index], Limits); });
    }
    while (Items.size() < Size - Tail)
    {
        Items.push_back(ReadField(Reader, *Element.Fields[Items.size() % Stride], Zero, Limits));
    }
    Items.insert(Items.end(), Base.end() - Tail, Base.end());
    return FNetValue::FromItems(std::move(Items));
}

FNetValue ReadText(FBitReader& Reader, const FValueLimits& Limits)
{
    const uint64 Size = Reader.ReadNumber(SmallOrder);
    CheckStringSize(Size, Limits);
    if (Size > Reader.GetBitsLeft() / 8)
    {
        ThrowMalformed("a string's size is not what it says");
    }
    std::string Text(Size, '\0');
    for (char& Byte : Text)
    {
        Byte = static_cast<char>(Reader.Read(8));
    }
    return FNetValue::FromText(std::move(Text));
}
}

uint64 ToRealBits(const FNetType& Type, double Value)
{
    if (Type.Step != 0)
    {
        return Quantize(Value, Type.Step);
    }
    return Type.Kind == ETypeKind::Float ? std::bit_cast<uint32>(static_cast<float>(Value))
                                         : std::bit_cast<uint64>(Value);
}

double FromRealBits(const FNetType& Type, uint64 Bits)
{
    if (Type.Step != 0)
    {
        // 3 / 10 is the double nearest to 0.3, and 3 * 0.1 is not.
        const auto Steps = static_cast<double>(static_cast<int64>(Bits));
        return Type.Step < 1 ? Steps / (1 / Type.Step) : Steps * Type.Step;
    }
    return Type.Kind == ETypeKind::Float ? std::bit_cast<float>(static_cast<uint32>(Bits))
                                         : std::bit_cast<double>(Bits);
}

void WriteField(FBitWriter& Writer, const FNetType& Type, const FNetValue& Base, const FNetValue& Value)
{
    if (Type.Kind == ETypeKind::Bool)
    {
        Writer.WriteBit(!Value.IsZero());
    }
    else if (IsExactReal(Type))
    {
        Writer.WriteBit(!Value.IsZero());
        Writer.WriteWide(Value.GetBits(), Value.IsZero() ? 0 : GetRealWidth(Type));
    }
    else if (Type.Kind == ETypeKind::String || Type.Kind == ETypeKind::Name)
    {
        Writer.WriteNumber(Value.GetText().size(), SmallOrder);
        Writer.WriteBits(reinterpret_cast<const uint8*>(Value.GetText().data()), Value.GetText().size() * 8);
    }
    else if (Type.Element != nullptr)
    {
        WriteContainer(Writer, *Type.Element, Base.GetItems(), Value.GetItems());
    }
    else
    {
        WriteDifference(Writer, static_cast<int64>(Value.GetBits() - Base.GetBits()));
    }
}

FNetValue ReadOtherField(FBitReader& Reader, const FNetType& Type, const FNetValue& Base, const FValueLimits& Limits)
{
    if (Type.Kind == ETypeKind::Bool)
    {
        return FNetValue(Reader.Read(1));
    }
    if (IsExactReal(Type))
    {
        return FNetValue(Reader.ReadBit() ? Reader.ReadWide(GetRealWidth(Type)) : 0);
    }
    return Type.Element != nullptr ? ReadContainer(Reader, *Type.Element, Base.GetItems(), Limits)
                                   : ReadText(Reader, Limits);
}

void WriteArguments(FBitWriter& Writer, const FNetType& Parameters, FNetValues Values)
{
    for (size_t Field = 0; Field < Values.size(); ++Field)
    {
        WriteField(Writer, *Parameters.Fields[Field], Zero, Values[Field]);
    }
}

void ReadArguments(FBytesView Bytes, const FNetType& Parameters, const FValueLimits& Limits,
                   std::vector<FNetValue>& OutValues)
{
    FBitReader Reader(Bytes);
    OutValues.clear();
    for (const FNetType* Field : Parameters.Fields)
    {
        OutValues.push_back(ReadField(Reader, *Field, Zero, Limits));
    }
}

void CheckStringSize(size_t Bytes, const FValueLimits& Limits)
{
    if (Bytes > static_cast<size_t>(Limits.MaxStringBytes))
    {
        throw FError("a string of " + std::to_string(Bytes) + " bytes is over the limit of " +
                     std::to_string(Limits.MaxStringBytes) + " (MaxStringBytes)");
    }
}

void CheckContainerSize(size_t Elements, const FValueLimits& Limits)
{
    if (Elements > static_cast<size_t>(Limits.MaxContainerElements))
    {
        throw FError("a container of " + std::to_string(Elements) + " elements is over the limit of " +
                     std::to_string(Limits.MaxContainerElements) + " (MaxContainerElements)");
    }
}
}
