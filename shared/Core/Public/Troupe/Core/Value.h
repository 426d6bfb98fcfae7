#pragma once

#include <Troupe/Core/Types.h>

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

class FName;
class FString;
struct FRotator;
struct FVector;

namespace Troupe
{
/// A value whose type is known only at run time: what code without the game's classes reads from mirrors and passes
/// to RPCs. An accessor that meets the wrong kind, or a number out of its range, throws an FError saying what it found.
class FValue
{
public:
    enum class EKind : uint8
    {
        Null,
        Bool,
        /// Anything that fits an int64 or a uint64.
        Integer,
        Float,
        String,
        Array,
        Object
    };

    using FArray = std::vector<FValue>;
    /// Members keep their order, and their names are case-sensitive.
    using FObject = std::vector<std::pair<std::string, FValue>>;

    /// The deepest nesting of arrays and objects that `FromJson` accepts.
    static constexpr size_t MaxJsonDepth = 128;

    FValue();
    FValue(std::nullptr_t) : FValue() {}
    /// A template, so that a stray pointer does not become `true`.
    template <std::integral T>
    FValue(T Number) : FValue()
    {
        if constexpr (std::same_as<T, bool>)
        {
            Data.emplace<bool>(Number);
        }
        else if (Number > 0 && static_cast<uint64>(Number) > INT64_MAX)
        {
            Data.emplace<uint64>(Number);
        }
        else
        {
            Data.emplace<int64>(Number);
        }
    }
    template <std::floating_point T>
    FValue(T Number) : Data(static_cast<double>(Number))
    {
    }
    FValue(const char* Text);
    FValue(std::string Text);
    FValue(std::string_view Text);
    FValue(const FString& Text);
    /// NAME_None becomes "None".
    FValue(const FName& Name);
    /// An object of X, Y and Z.
    FValue(const FVector& Vector);
    /// An object of Pitch, Yaw and Roll.
    FValue(const FRotator& Rotator);
    static FValue Array(FArray Elements);
    static FValue Object(FObject Members);

    FValue(const FValue& Other);
    FValue(FValue&& Other) noexcept;
    /// By value, so that a value may be assigned one of its own parts.
    FValue& operator=(FValue Other) noexcept;
    ~FValue();

    EKind GetKind() const;
    bool IsNull() const { return GetKind() == EKind::Null; }

    bool AsBool() const;
    /// These two also take a float that is whole.
    int64 AsInt64() const;
    uint64 AsUInt64() const;
    /// Also takes an integer, and rounds it if it must.
    double AsDouble() const;
    const std::string& AsString() const;
    const FArray& AsArray() const;
    const FObject& AsObject() const;

    /// Null if the object has no such member.
    const FValue* Find(std::string_view Name) const;
    /// These two throw if there is no such member or element.
    const FValue& operator[](std::string_view Name) const;
    const FValue& operator[](size_t Index) const;

    /// Numbers compare by value, so 1 equals 1.0. Strings compare exactly, and objects member by member, in order.
    bool operator==(const FValue& Other) const;

    /// One line that is safe to print: control characters are escaped, and invalid UTF-8 becomes U+FFFD.
    /// JSON has no numbers for NaN and the infinities, so they become the strings "NaN", "Infinity" and "-Infinity".
    std::string ToJson() const;
    /// Throws an FError for bad syntax, a name repeated within an object, or nesting past `MaxJsonDepth`.
    static FValue FromJson(std::string_view Json);

private:
    /// A uint64 only for what an int64 cannot hold, so that each integer has one form.
    std::variant<std::monostate, bool, int64, uint64, double, std::string, FArray, FObject> Data;
};
}
