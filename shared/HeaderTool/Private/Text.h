#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace Troupe::HeaderTool
{
std::string Concat(std::initializer_list<std::string_view> Parts);

/// Appends `Item` to a list whose items `Separator` divides.
void AppendItem(std::string& List, std::string_view Separator, std::string_view Item);

bool IsOneOf(std::string_view Text, std::initializer_list<std::string_view> Choices);
bool IsControl(char Character);
bool IsDigit(char Character);

/// A character of an identifier. Every byte outside ASCII is one.
bool IsWordCharacter(char Character);

bool IsIdentifier(std::string_view Text);
std::string ToLower(std::string_view Text);
std::string_view Trim(std::string_view Text, std::string_view Characters = " \t");

/// How many characters must be added, removed or replaced to turn one text into the other.
int EditDistance(std::string_view From, std::string_view To);

/// A C++ string literal, on one line, for `Text`. Bytes that are not UTF-8 become U+FFFD.
std::string Quote(std::string_view Text);

/// The text that a C++ string literal stands for. Numeric escapes are left as written.
std::string Unquote(std::string_view Literal);

/// The words of a run of comments, without slashes and stars.
std::string CommentText(std::string_view Comments);
}
