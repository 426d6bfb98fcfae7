#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
/// Turns what a terminal sends into keys, named as for UTerminalHud::OnKey, and "Tab". Other keys are left out whole,
/// so that the letters in a function key's sequence are not taken for typing.
class FKeyDecoder
{
public:
    /// A sequence may be split between calls. An escape that nothing follows by the next call is the key itself.
    std::vector<std::string> Decode(std::string_view Bytes);

private:
    enum class EPlace
    {
        Outside,
        AfterEscape,
        InSequence,
    };

    EPlace Place = EPlace::Outside;
};
}
