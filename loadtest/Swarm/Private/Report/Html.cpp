#include "Report/Html.h"

#include <Troupe/Internal/Log.h>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

namespace Troupe
{
FHtml::FHtml(const std::string& Text)
    : Markup(absl::StrReplaceAll(Printable(Text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}))
{
}

FHtml FHtml::Element(const char* Tag, const FAttributes& Attributes, const std::vector<FHtml>& Children)
{
    FHtml Html;
    absl::StrAppend(&Html.Markup, "<", Tag);
    for (const auto& [Name, Value] : Attributes)
    {
        absl::StrAppend(&Html.Markup, " ", Name, "=\"", FHtml(Value).Markup, "\"");
    }
    Html.Markup += ">";
    for (const FHtml& Child : Children)
    {
        Html += Child;
    }
    absl::StrAppend(&Html.Markup, "</", Tag, ">");
    return Html;
}

FHtml& FHtml::operator+=(const FHtml& Next)
{
    Markup += Next.Markup;
    return *this;
}

FHtml Tag(const char* Name, const std::vector<FHtml>& Children, const std::string& Class)
{
    return FHtml::Element(Name, Class.empty() ? FHtml::FAttributes() : FHtml::FAttributes{{"class", Class}}, Children);
}

std::string FormatGrouped(double Number, int Decimals)
{
    std::string Text = absl::StrFormat("%.*f", Decimals, Number);
    const size_t SignLength = Text.starts_with('-') ? 1 : 0;
    for (size_t End = std::min(Text.find('.'), Text.size()); End > SignLength + 3; End -= 3)
    {
        Text.insert(End - 3, 1, ',');
    }
    return Text;
}
}
