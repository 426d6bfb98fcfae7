#include <Troupe/Internal/MirrorPart.h>

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
FMirrorPart::FMirrorPart(const FNetClass& InClass, uint32 InId, FNetValue InName)
    : Class(&InClass), Values(InClass.State->Fields.size()),
      Memory(sizeof(FMirrorPart) + Values.size() * sizeof(FNetValue)), Id(InId), Name(std::move(InName))
{
    for (const FNetMember& Property : Class->State->Members)
    {
        if (Property.IsConditional())
        {
            Hidden.resize(Values.size());
            std::fill_n(Hidden.begin() + Property.FirstField, Property.Type->Fields.size(), true);
        }
    }
}

bool FMirrorPart::IsShown(size_t Property) const
{
    return Hidden.empty() || !Hidden[Class->State->Members[Property].FirstField];
}

void FMirrorPart::ReadWhole(FBitReader& Reader, FDecodeContext& Context)
{
    const FNetType& Layout = *Class->State;
    uint32 Next = 0;
    const auto ZeroUpTo = [&](size_t End)
    {
        for (; Next < End; ++Next)
        {
            if (!bFresh && !Layout.Members[Layout.FieldMembers[Next]].IsConditional())
            {
                Set(Next, FNetValue(), Context);
            }
        }
    };
    Context.Changed.clear();
    ReadIndices(Reader, Values.size(),
                [&](size_t Field)
                {
                    ZeroUpTo(Field);
                    const bool bInitialOnly = Reader.ReadBit();
                    FNetValue Value = ReadField(Reader, *Layout.Fields[Field], FNetValue(), Context.Limits);
                    if (!bInitialOnly || (!Hidden.empty() && Hidden[Field]))
                    {
                        Set(Next, std::move(Value), Context);
                    }
                    ++Next;
                });
    ZeroUpTo(Values.size());
    bFresh = false;
}

void FMirrorPart::ReadDelta(FBitReader& Reader, FDecodeContext& Context)
{
    const FNetType* const* Types = Class->State->Fields.data();
    const FNetValue Zero;
    ForgetUpTo(Context.Baseline);
    Context.Changed.clear();
    ReadIndices(Reader, Values.size(),
                [&](size_t Field)
                {
                    const FNetValue* Base = &Zero;
                    if (Reader.ReadBit())
                    {
                        const auto Oldest = std::ranges::find(Overwritten, Field, &FOverwritten::Field);
                        Base = Oldest != Overwritten.end() ? &Oldest->Value : &Values[Field];
                    }
                    Set(static_cast<uint32>(Field), ReadField(Reader, *Types[Field], *Base, Context.Limits), Context);
                });
    bFresh = false;
}

[[gnu::always_inline]] inline void FMirrorPart::Set(uint32 Field, FNetValue&& Value, FDecodeContext& Context)
{
    const bool bWasHidden = !Hidden.empty() && Hidden[Field];
    if (bWasHidden)
    {
        Hidden[Field] = false;
    }
    else if (Value == Values[Field])
    {
        return;
    }
    Context.Changed.push_back(Field);
    Memory += Value.GetWeight();
    if (!bFresh)
    {
        Memory += sizeof(FOverwritten);
        Overwritten.emplace_back(Context.Tick, Field, std::move(Values[Field]));
    }
    Values[Field] = std::move(Value);
    if (Overwritten.size() >= CompactAt) [[unlikely]]
    {
        KeepNewest(Context.History);
    }
}

inline void FMirrorPart::ForgetUpTo(uint32 Tick)
{
    auto Entry = Overwritten.begin();
    for (; Entry != Overwritten.end() && Entry->Tick <= Tick; ++Entry)
    {
        Memory -= sizeof(FOverwritten) + Entry->Value.GetWeight();
    }
    Overwritten.erase(Overwritten.begin(), Entry);
}

/// For when the server hears no acknowledgements: it only sends a difference while it remembers the base itself.
void FMirrorPart::KeepNewest(uint16 History)
{
    std::vector<uint32> Left(Values.size());
    for (const FOverwritten& Entry : Overwritten)
    {
        ++Left[Entry.Field];
    }
    std::erase_if(Overwritten,
                  [&](const FOverwritten& Entry)
                  {
                      const bool bTooOld = Left[Entry.Field]-- > History;
                      Memory -= bTooOld ? sizeof(FOverwritten) + Entry.Value.GetWeight() : 0;
                      return bTooOld;
                  });
    CompactAt = static_cast<uint32>(2 * Overwritten.size() + 64);
}
}
