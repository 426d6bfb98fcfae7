#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

// What the parser learns from a header, and all that the emitters know of it.

namespace Troupe::HeaderTool
{
/// A test that code is compiled under, once its parent has passed. Condition 0 is the root, and always holds.
struct FCondition
{
    int Parent = 0;
    int Depth = 0;
    std::string Expression;
};

/// Whether two declarations of one name may never be compiled together. `Outer` is the condition of their scope.
inline bool CanBeAlternatives(int First, int Second, int Outer)
{
    return First != Second && First != Outer && Second != Outer;
}

/// What a marker's parentheses say. Names are spelled as the reflection library spells them.
struct FSpecifiers
{
    std::vector<std::string> Flags;
    std::vector<std::pair<std::string, std::string>> Metadata;

    std::string ReplicatedUsing;
    std::string ReplicatedIf;
    std::string Condition;
    std::string Quantize;
    std::string Parent;
    bool bReplicated = false;

    bool bRemote = false;
    bool bWithValidation = false;
    bool bStateful = false;

    bool Has(std::string_view Flag) const { return std::ranges::find(Flags, Flag) != Flags.end(); }

    bool IsEvent() const { return Has("BlueprintImplementableEvent") || Has("BlueprintNativeEvent"); }
    /// Is the function's body Troupe's?
    bool HasGeneratedBody() const { return bRemote || bStateful || IsEvent(); }
    /// Is the game's code for it in an _Implementation?
    bool NeedsImplementation() const { return HasGeneratedBody() && !Has("BlueprintImplementableEvent"); }
};

/// Something with a name and a place.
struct FDeclaration
{
    std::string Name;
    int Line = 1;
    int Condition = 0;
};

/// A declaration that follows a marker.
struct FMarked : FDeclaration
{
    /// The marker's line, which the preprocessor finds its expansion by.
    int MarkerLine = 1;

    /// Tells the marker from all others in its header.
    int MarkerId = 0;

    FSpecifiers Specifiers;
};

struct FProperty : FMarked
{
    bool bBitfield = false;
};

struct FParameter
{
    std::string Type;
    std::string Name;
};

struct FSignature
{
    std::string Result;
    std::vector<FParameter> Parameters;
    bool bConst = false;

    /// What a definition must repeat after the parameters, such as ` const noexcept`.
    std::string Qualifiers;
};

struct FFunction : FMarked, FSignature
{
    /// Whether the class declares these parts itself.
    bool bHasImplementation = false;
    bool bHasValidate = false;
};

/// A member function that is named `State_Function`.
struct FOverride : FDeclaration, FSignature
{
    std::string Function;

    /// These may leave out their parameter, and then have nothing to pass on to a _Super.
    bool IsTransition() const { return Function == "BeginState" || Function == "EndState"; }
    bool HasSuper() const { return !IsTransition() || !Parameters.empty(); }
};

struct FState : FMarked
{
    std::vector<FOverride> Overrides;
};

/// A GENERATED_BODY, and the access in force there.
struct FBody
{
    int Line = 0;
    std::string Access;
};

/// The I class of a UINTERFACE.
struct FInterface
{
    std::string Name;
    FBody Body;
    bool bHasDestructor = false;
};

enum class ETypeKind
{
    Class,
    Struct,
    Enum,
};

struct FType : FMarked
{
    ETypeKind Kind = ETypeKind::Class;

    /// The enclosing namespaces, outermost first, each as it is opened: `inline namespace V1`.
    std::vector<std::string> Namespaces;

    std::vector<std::string> Bases;

    FBody Body;

    std::vector<FProperty> Properties;
    std::vector<FFunction> Functions;
    std::vector<FState> States;
    /// Members that are named like overrides, with the part that names no USTATE of this class.
    std::vector<std::pair<FDeclaration, std::string>> Strays;

    /// For a UINTERFACE the type is the U class, and its functions are members of this one.
    std::optional<FInterface> Interface;

    /// An enum's C++ name, which differs from Name in `namespace EColor { enum Type {...}; }`.
    std::string EnumType;
    std::vector<FDeclaration> Enumerators;
};

struct FHeader
{
    std::string Path;
    std::vector<FCondition> Conditions;
    std::vector<FType> Types;

    /// Every identifier in a marked member's declaration.
    std::set<std::string> Mentions;

    std::string FileName() const { return Path.substr(Path.rfind('/') + 1); }
    std::string Stem() const { return FileName().substr(0, FileName().rfind('.')); }
};
}
