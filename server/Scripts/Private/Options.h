#pragma once

#include "Machine.h"

#include <Troupe/Internal/Specs.h>

namespace Troupe::Scripts
{
/// Plain data as levels and the editor have it. Throws FError for anything else.
FValue ToValue(lua_State* L, int Index, int32 Depth = 0);

/// The table that ends a declaration, such as `{ "Replicated", Default = 3 }`. Every fault is an FError.
class FOptions
{
public:
    /// The table may be left out.
    FOptions(lua_State* L, int Index);

    /// Is it listed, or set to true?
    bool TakeFlag(const std::string& Name);
    std::optional<FValue> Take(const std::string& Name);
    Internal::FMetadata TakeMetadata(std::initializer_list<const char*> Keys);
    /// All that have a name and were not taken.
    FValue::FObject TakeRest();
    /// Refuses what was not taken.
    void Finish() const;

private:
    std::map<std::string, FValue> Entries;
    std::vector<std::string> Known;
};
}
