#pragma once

#include <Troupe/Object/Class.h>

namespace Troupe::Scripts
{
/// Any container, as entries: an array's have values, a set's keys, and a map's both.
class FElements
{
public:
    /// With all that the elements hold.
    static constexpr size_t MaxBytes = size_t{16} << 20;

    FElements(const Internal::FType& InType, void* InContainer) : Type(InType), Container(InContainer) {}

    bool HasKeys() const { return Type.Kind != Internal::ETypeKind::Array; }
    bool HasValues() const { return Type.Kind != Internal::ETypeKind::Set; }
    const Internal::FType& GetKeyType() const { return GetPartType(0); }
    const Internal::FType& GetValueType() const { return GetPartType(1); }

    int32 Num() const { return Type.Num(Container); }
    void* GetElement(int32 Index) const;
    void* GetKey(int32 Index) const { return GetPart(Index, 0); }
    void* GetValue(int32 Index) const { return GetPart(Index, 1); }
    /// INDEX_NONE if there is none.
    int32 FindKey(const void* Key) const;

    /// After these three, a container with keys needs Reindex. Add returns the index, or throws FError once it
    /// notices that the container is past MaxBytes.
    int32 Add() const;
    void RemoveAt(int32 Index) const;
    void Resize(int32 Count) const { Type.Resize(Container, Count); }
    void Reindex() const { Type.Reindex(Container); }

private:
    const Internal::FType& GetPartType(size_t Part) const;
    void* GetPart(int32 Index, size_t Part) const;

    const Internal::FType& Type;
    void* Container;
};

/// Keys that differ only in case are the same.
bool AreEqual(const Internal::FType& Type, const void* Left, const void* Right, bool bAsKeys = false);
/// Is there a pointer anywhere in it to an object that lives in another?
bool PointsAtSubobject(const Internal::FType& Type, const void* Value);
}
