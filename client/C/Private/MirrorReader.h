#pragma once

#include "ValueStore.h"

#include <Troupe/Internal/MirrorState.h>

#include <map>

namespace Troupe::C
{
/// A client has no other kind of mirror.
inline const FMirrorState& AsState(const FMirror& Mirror)
{
    return static_cast<const FMirrorState&>(Mirror);
}

TroupeActor DescribeActor(const FMirrorState& Mirror);
/// False for the transform and the list of components, which have functions of their own, and for display hints.
bool IsListed(const FMirrorPart& Part, size_t Property);
/// An empty name finds the actor's own part. Throws FRefusal if there is none.
const FMirrorPart& RequirePart(const FMirrorState& Mirror, std::string_view Component);

/// Reads values for as long as the mirrors stay as they are. Each is built once, so that reading again and again takes
/// no more memory.
class FMirrorReader
{
public:
    TroupeValue ReadComponents(const FMirrorState& Mirror);
    TroupeValue ReadProperties(const FMirrorState& Mirror, const FMirrorPart& Part);
    /// Throws FRefusal if there is no such property.
    TroupeValue ReadProperty(const FMirrorState& Mirror, const FMirrorPart& Part, std::string_view Name);
    const char* Keep(std::string_view Text) { return Store.Keep(Text); }

private:
    TroupeValue ReadProperty(const FMirrorState& Mirror, const FMirrorPart& Part, size_t Index);
    template <class F>
    TroupeValue Remember(const FMirrorPart& Part, size_t What, F&& Build);

    FValueStore Store;
    std::map<std::pair<const FMirrorPart*, size_t>, TroupeValue> Known;
};
}
