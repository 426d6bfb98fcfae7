#include <Troupe/Internal/TypedValues.h>

namespace Troupe::Internal
{
void* FTypedValues::Add(const FType& Type)
{
    if (Values.size() == Blocks.size())
    {
        // So that nothing can fail once the value exists.
        Types.reserve(Blocks.size() + 1);
        Values.reserve(Blocks.size() + 1);
        Blocks.emplace_back();
    }
    std::vector<std::byte>& Block = Blocks[Values.size()];
    Block.assign(Type.Size, std::byte{});
    Type.Construct(Block.data());
    Types.push_back(&Type);
    return Values.emplace_back(Block.data());
}

void FTypedValues::Clear()
{
    for (; !Values.empty(); Values.pop_back(), Types.pop_back())
    {
        Types.back()->Destruct(Values.back());
    }
}
}
