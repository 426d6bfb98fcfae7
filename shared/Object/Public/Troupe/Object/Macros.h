#pragma once

// The markers that the header tool reads. docs/header-tool.md lists their specifiers.
//
// A marker expands to what X.generated.h holds for its line, and to an error if the tool did not see it there.
// Markers take no arguments themselves, and leave them to the macro that they expand to: inside a call that spans
// several lines, g++ and clang disagree on __LINE__.

#define UCLASS TROUPE_MARK(__LINE__, CLASS)
#define UINTERFACE TROUPE_MARK(__LINE__, INTERFACE)
#define USTRUCT TROUPE_MARK(__LINE__, STRUCT)
#define UENUM TROUPE_MARK(__LINE__, ENUM)
#define UPROPERTY TROUPE_MARK(__LINE__, PROPERTY)
#define UFUNCTION TROUPE_MARK(__LINE__, FUNCTION)
#define USTATE TROUPE_MARK(__LINE__, STATE)
#define GENERATED_BODY TROUPE_MARK(__LINE__, BODY)
#define GENERATED_USTRUCT_BODY GENERATED_BODY

/// Notes on an enumerator and on a parameter, which only Unreal's editor reads.
#define UMETA(...)
#define UPARAM(...)

/// Every server has the editor. Unreal code puts PostEditChangeProperty under this, and would lose it without a word.
#ifndef WITH_EDITOR
#define WITH_EDITOR 1
#endif

// The entry for a line is `~, Expansion`, which pushes TROUPE_UNSEEN_MARK out of second place.
#define TROUPE_MARK(Line, Kind) TROUPE_MARK_IN(TROUPE_CURRENT_HEADER, Line, _##Kind)
#define TROUPE_MARK_IN(Header, Line, Kind) TROUPE_MARK_ENTRY(Header, Line, Kind)
#define TROUPE_MARK_ENTRY(Header, Line, Kind) TROUPE_SECOND(Header##_##Line##Kind, TROUPE_UNSEEN_MARK, ~)
#define TROUPE_SECOND(...) TROUPE_SECOND_OF(__VA_ARGS__)
#define TROUPE_SECOND_OF(First, Second, ...) Second

#define TROUPE_UNSEEN_MESSAGE                                                                                          \
    "the header tool did not see this marker: write it out, not through another macro, in a header that is listed "    \
    "under HEADERS, includes its own .generated.h last and has a name that no other reflected header has"
#define TROUPE_UNSEEN_MARK(...) static_assert(false, TROUPE_UNSEEN_MESSAGE);

/// Stops a marker in another file from passing for the header's marker on the same line.
#define TROUPE_EXPECT_FILE(Name) static_assert(::Troupe::Internal::HasFileName(__FILE__, Name), TROUPE_UNSEEN_MESSAGE);

class FName;
class UClass;
class UEnum;
class UScriptStruct;

namespace Troupe::Internal
{
template <typename T>
class TClassBuilder;

template <typename T>
class TStructBuilder;

template <typename T>
inline constexpr bool HasGeneratedBody = requires { T::StaticClass(); } || requires { T::StaticStruct(); };

/// The names of the states that a class has, for its subclass to add to.
template <typename T>
struct TStatesOf
{
};

template <typename T>
    requires requires { typename T::States; }
struct TStatesOf<T> : T::States
{
};

template <int PathSize, int NameSize>
constexpr bool HasFileName(const char (&Path)[PathSize], const char (&Name)[NameSize])
{
    constexpr int Start = PathSize - NameSize;
    bool bMatches = Start == 0 || (Start > 0 && Path[Start > 0 ? Start - 1 : 0] == '/');
    for (int Index = 0; bMatches && Index < NameSize; ++Index)
    {
        bMatches = Path[Start + Index] == Name[Index];
    }
    return bMatches;
}
}
