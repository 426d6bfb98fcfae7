#pragma once

#include <Troupe/Protocol/DynamicValue.h>

#include <troupe.h>

#include <forward_list>
#include <set>

namespace Troupe::C
{
inline constexpr TroupeValue NullValue{.name = "", .text = ""};

/// Builds TroupeValues, and owns all that they point to. Moving it leaves those pointers valid.
class FValueStore
{
public:
    /// `Fields` begins with the value's fields.
    TroupeValue AddValue(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields);
    TroupeValue AddText(std::string_view Text);
    TroupeValue AddItems(TroupeValueKind Kind, std::vector<TroupeValue> Items);
    TroupeValue AddName(TroupeValue Value, std::string_view Name);
    /// Each text is kept once, however many elements of an array have it as a member's name.
    const char* Keep(std::string_view Text);

    /// Roughly the memory behind it.
    size_t GetBytes() const { return Bytes; }

private:
    TroupeValue AddStruct(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields);
    TroupeValue AddContainer(const FDynamicValues& Values, const FNetType& Type, FNetValues Items);
    TroupeValue AddReference(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields);
    TroupeValue AddScalar(const FValue& Plain, const FNetType& Type, uint64 Bits);

    std::set<std::string, std::less<>> Texts;
    std::forward_list<std::vector<TroupeValue>> Lists;
    size_t Bytes = 0;
};
}
