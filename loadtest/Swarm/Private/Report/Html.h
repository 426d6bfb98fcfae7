#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
/// Markup. A string becomes markup only as text, so whatever a game or a server says stays text.
class FHtml
{
public:
    using FAttributes = std::vector<std::pair<const char*, std::string>>;

    FHtml() = default;
    FHtml(const std::string& Text);
    FHtml(const char* Text) : FHtml(std::string(Text)) {}

    static FHtml Element(const char* Tag, const FAttributes& Attributes, const std::vector<FHtml>& Children = {});
    /// Takes only what is in the program's source.
    template <size_t N>
    static FHtml Literal(const char (&Source)[N])
    {
        FHtml Html;
        Html.Markup = Source;
        return Html;
    }

    FHtml& operator+=(const FHtml& Next);
    const std::string& ToString() const { return Markup; }

private:
    std::string Markup;
};

/// An element with at most a class.
FHtml Tag(const char* Name, const std::vector<FHtml>& Children, const std::string& Class = "");
/// With commas between the thousands.
std::string FormatGrouped(double Number, int Decimals);
}
