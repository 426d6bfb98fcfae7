#pragma once

#include <Troupe/Protocol/Messages.h>

#include <absl/container/inlined_vector.h>

#include <cstring>

namespace Troupe
{
/// Keeps calls and their arguments for later, in one buffer that it reuses.
class FCallQueue
{
public:
    void Push(const FCall& Call)
    {
        const auto* Header = reinterpret_cast<const uint8*>(&Call);
        Bytes.insert(Bytes.end(), Header, Header + sizeof Call);
        Bytes.insert(Bytes.end(), Call.Arguments.begin(), Call.Arguments.end());
    }

    /// The calls are valid until the queue next changes.
    void GetCalls(std::vector<FCall>& OutCalls) const
    {
        OutCalls.clear();
        for (size_t Offset = 0; Offset < Bytes.size(); Offset += OutCalls.back().Arguments.size())
        {
            FCall& Call = OutCalls.emplace_back();
            std::memcpy(&Call, &Bytes[Offset], sizeof Call);
            Offset += sizeof Call;
            Call.Arguments = FBytesView(Bytes).subspan(Offset, Call.Arguments.size());
        }
    }

    void Clear() { Bytes.resize(0); }
    size_t GetBytes() const { return Bytes.size(); }

private:
    absl::InlinedVector<uint8, 112> Bytes;
};
}
