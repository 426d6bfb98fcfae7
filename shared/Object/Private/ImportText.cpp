#include <Troupe/Core/Error.h>
#include <Troupe/Core/Text.h>
#include <Troupe/Internal/TypeOf.h>

#include <charconv>

namespace Troupe::Internal
{
namespace
{
[[noreturn]] void Refuse(std::string_view Text, const std::string& Wanted)
{
    throw FError("'" + std::string(Text) + "' is not " + Wanted);
}

std::string_view Trim(std::string_view Text)
{
    const size_t First = Text.find_first_not_of(" \t\r\n");
    return First == std::string_view::npos ? "" : Text.substr(First, Text.find_last_not_of(" \t\r\n") - First + 1);
}

/// The items of `(a, (b, c), "d,e")`.
std::vector<std::string_view> SplitList(std::string_view Text)
{
    Text = Trim(Text);
    if (!Text.starts_with('(') || !Text.ends_with(')'))
    {
        Refuse(Text, "a list in parentheses, such as (1,2,3) or (X=1,Y=2)");
    }
    std::vector<std::string_view> Items;
    size_t Start = 1;
    int32 Depth = 0;
    bool bQuoted = false;
    for (size_t Index = 1; Index < Text.size() && Depth >= 0; ++Index)
    {
        const bool bLast = Index + 1 == Text.size();
        bQuoted ^= Text[Index] == '"';
        if (!bQuoted && !bLast)
        {
            Depth += static_cast<int32>(Text[Index] == '(') - static_cast<int32>(Text[Index] == ')');
        }
        if (!bQuoted && Depth == 0 && (Text[Index] == ',' || bLast))
        {
            Items.push_back(Trim(Text.substr(Start, Index - Start)));
            Start = Index + 1;
        }
    }
    if (Start != Text.size())
    {
        Refuse(Text, "balanced: a quote or parenthesis is left open");
    }
    if (Items.back().empty())
    {
        Items.pop_back();
    }
    return Items;
}

std::string_view Unquote(std::string_view Text)
{
    return Text.size() >= 2 && Text.starts_with('"') && Text.ends_with('"') ? Text.substr(1, Text.size() - 2) : Text;
}

template <class T>
T ParseNumber(std::string_view Text, ETypeKind Kind)
{
    Text = Trim(Text);
    T Number{};
    const auto [End, Error] = std::from_chars(Text.data(), Text.data() + Text.size(), Number);
    bool bFits = Error == std::errc() && End == Text.data() + Text.size();
    if constexpr (std::is_integral_v<T>)
    {
        bFits = bFits && FitsInteger(Kind, static_cast<uint64>(Number));
    }
    if (!bFits)
    {
        Refuse(Text, std::string("a value of type ") + GetKindName(Kind));
    }
    return Number;
}

uint64 ParseEnum(const UEnum& Enum, std::string_view Text)
{
    std::string Names;
    for (const auto& [Name, Value] : Enum.GetEntries())
    {
        const FString Given(Trim(Text));
        if (Given == FString(Name) || Given == Enum.GetName() + "::" + FString(Name) ||
            Given.View() == std::to_string(Value))
        {
            return static_cast<uint64>(Value);
        }
        Names += (Names.empty() ? "" : ", ") + Name;
    }
    Refuse(Text, "one of " + Names);
}

bool ParseBool(std::string_view Text)
{
    const FString Word(Trim(Text));
    if (Word != "true" && Word != "1" && Word != "false" && Word != "0")
    {
        Refuse(Text, "true or false");
    }
    return Word == "true" || Word == "1";
}

UClass* ParseClass(const UClass& Base, std::string_view Text)
{
    UClass* Class = FindClass(Trim(Text));
    if (Class != nullptr ? !Class->IsChildOf(&Base) : !FName(Trim(Text)).IsNone())
    {
        Refuse(Text, "None or a class that derives from " + Base.GetSpec().Name);
    }
    return Class;
}

void Import(const FType& Type, void* Value, std::string_view Text);

void ImportStruct(const UScriptStruct& Struct, void* Value, std::string_view Text)
{
    size_t Position = 0;
    for (std::string_view Item : SplitList(Text))
    {
        const size_t Equals = Item.find_first_of("=(\"");
        const FProperty* Member =
            Position < Struct.GetProperties().size() ? &Struct.GetProperties()[Position] : nullptr;
        ++Position;
        if (Equals != std::string_view::npos && Item[Equals] == '=')
        {
            Member = Struct.FindPropertyByName(FName(Trim(Item.substr(0, Equals))));
            Item = Member != nullptr ? Trim(Item.substr(Equals + 1)) : Item;
        }
        if (Member == nullptr)
        {
            Refuse(Item, std::string("a member of ") + *Struct.GetName());
        }
        EditProperty(*Member, Value, [&](void* Inner) { Import(*Member->GetSpec().Type, Inner, Unquote(Item)); });
    }
}

void ImportContainer(const FType& Type, void* Value, std::string_view Text)
{
    const std::vector<std::string_view> Items = SplitList(Text);
    const FType& Element = Type.GetElement();
    Type.Resize(Value, 0);
    Type.Resize(Value, static_cast<int32>(Items.size()));
    for (size_t Index = 0; Index < Items.size(); ++Index)
    {
        Import(Element, static_cast<char*>(Type.GetData(Value)) + Index * Element.Size, Unquote(Items[Index]));
    }
    Type.Reindex(Value);
}

void ImportInteger(const FType& Type, void* Value, std::string_view Text)
{
    if (const UEnum* Enum = Type.GetEnum())
    {
        StoreInteger(Type.Kind, Value, ParseEnum(*Enum, Text));
        return;
    }
    StoreInteger(Type.Kind, Value,
                 IsSigned(Type.Kind) ? static_cast<uint64>(ParseNumber<int64>(Text, Type.Kind))
                                     : ParseNumber<uint64>(Text, Type.Kind));
}

void Import(const FType& Type, void* Value, std::string_view Text)
{
    if (&Type == &TypeOf<FText>())
    {
        *static_cast<FText*>(Value) = FText::FromString(FString(Text));
        return;
    }
    switch (Type.Kind)
    {
    case ETypeKind::Bool: *static_cast<bool*>(Value) = ParseBool(Text); break;
    case ETypeKind::Float: *static_cast<float*>(Value) = ParseNumber<float>(Text, Type.Kind); break;
    case ETypeKind::Double: *static_cast<double*>(Value) = ParseNumber<double>(Text, Type.Kind); break;
    case ETypeKind::String: *static_cast<FString*>(Value) = FString(Text); break;
    case ETypeKind::Name: *static_cast<FName*>(Value) = FName(Text); break;
    case ETypeKind::Struct: ImportStruct(*Type.Struct, Value, Text); break;
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: ImportContainer(Type, Value, Text); break;
    case ETypeKind::Class: *static_cast<UClass**>(Value) = ParseClass(*Type.GetClass(), Text); break;
    case ETypeKind::Object: throw FError("a pointer to an object cannot be set from text");
    default: ImportInteger(Type, Value, Text); break;
    }
}
}
}

void FProperty::ImportText(void* Owner, std::string_view Text) const
{
    using namespace Troupe::Internal;
    EditProperty(*this, Owner,
                 [&](void* Value)
                 {
                     const FTypedValue Draft(*Spec.Type);
                     Spec.Type->Assign(Draft.Get(), Value);
                     Import(*Spec.Type, Draft.Get(), Text);
                     Spec.Type->Assign(Value, Draft.Get());
                 });
}
