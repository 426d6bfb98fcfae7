#pragma once

#include "Model.h"
#include "Text.h"

#include <cstdint>

namespace Troupe::HeaderTool
{
/// The names that a header's two generated files must agree on. They do not depend on where the header is, so that
/// compiler caches work across checkouts.
class FGeneratedNames
{
public:
    explicit FGeneratedNames(const FHeader& Header)
    {
        std::string Identity = Header.FileName();
        for (const FType& Type : Header.Types)
        {
            AppendItem(Identity, " ", Type.Name);
        }
        // FNV-1a, since std::hash may differ between two builds of the tool.
        std::uint64_t Hash = 0xCBF29CE484222325;
        for (const unsigned char Byte : Identity)
        {
            Hash = (Hash ^ Byte) * 0x100000001B3;
        }
        Id = std::to_string(Hash);
    }

    /// Starts the name of every macro.
    std::string MacroPrefix() const { return "TROUPE_HEADER_" + Id; }

    /// A variable that the source defines and the header refers to, so that a static library keeps the source.
    std::string Anchor() const { return "Anchor" + Id; }

    /// A function that exists only if the compiler met the marker.
    std::string Witness(const FMarked& Marked) const
    {
        return Concat({"TroupeSaw", Id, "_", std::to_string(Marked.MarkerId)});
    }

    /// A member that returns bool in a class whose function of that name is Stateful.
    static std::string StatefulWitness(std::string_view Function) { return Concat({"TroupeStateful_", Function}); }

private:
    std::string Id;
};
}
