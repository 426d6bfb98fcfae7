#pragma once

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/Bits.h>
#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/NetValue.h>

namespace Troupe
{
/// What applies to all of one mirror's update, and what comes of it.
struct FDecodeContext
{
    const FValueLimits& Limits;
    uint16 History = 0;
    uint32 Tick = 0;
    uint32 Baseline = 0;
    /// The fields of the latest part that changed, or that the client was shown for the first time.
    std::vector<uint32> Changed;
};

/// The decoded state of an actor, or of one of its components.
///
/// A delta may be against any tick that the client has acknowledged. In place of a copy of the state for each, the part
/// keeps the values that were overwritten since the last baseline that the server used, which are very few.
class FMirrorPart
{
public:
    FMirrorPart() = default;
    FMirrorPart(const FNetClass& InClass, uint32 InId, FNetValue InName);

    /// The part against zero. The client may well have it already, since that is repeated until acknowledged.
    void ReadWhole(FBitReader& Reader, FDecodeContext& Context);
    void ReadDelta(FBitReader& Reader, FDecodeContext& Context);

    const FNetClass& GetClass() const { return *Class; }
    /// 0 for the actor itself.
    uint32 GetId() const { return Id; }
    std::string_view GetName() const { return Name.GetText(); }
    FNetValues GetValues() const { return Values; }
    FNetValues GetValues(const FNetMember& Property) const
    {
        return FNetValues(Values).subspan(Property.FirstField, Property.Type->Fields.size());
    }
    /// False for a conditional property that has never been sent.
    bool IsShown(size_t Property) const;
    size_t GetMemory() const { return Memory; }

    void Prefetch() const
    {
        // A location is what changes most.
        Troupe::Prefetch(GetValues().first(std::min<size_t>(Values.size(), ActorField::Rotation)));
        Troupe::Prefetch(Overwritten.data(), std::min<size_t>(Overwritten.size() + 1, 16) * sizeof(FOverwritten));
    }

private:
    struct FOverwritten
    {
        /// Of the update that replaced it.
        uint32 Tick = 0;
        uint32 Field = 0;
        FNetValue Value;
    };

    void Set(uint32 Field, FNetValue&& Value, FDecodeContext& Context);
    void ForgetUpTo(uint32 Tick);
    void KeepNewest(uint16 History);

    const FNetClass* Class = nullptr;
    std::vector<FNetValue> Values;
    /// Oldest first.
    std::vector<FOverwritten> Overwritten;
    size_t Memory = 0;
    uint32 CompactAt = 64;
    uint32 Id = 0;
    /// By field. Empty if no property is conditional.
    std::vector<bool> Hidden;
    bool bFresh = true;
    FNetValue Name;
};
}
