#include "TypeParser.h"

#include "Declaration.h"
#include "SourceError.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
/// `MYGAME_API AChest final : public AActor {`
struct FNameAndBases
{
    const FToken* Name = nullptr;
    FTokens Bases;
    const FToken* Open = nullptr;
};

FNameAndBases ReadNameAndBases(const FToken* Marker, const FToken* Token)
{
    FNameAndBases Result;
    for (Token = SkipDecorations(Token); Token->IsWord() && !Token->IsMarker(); Token = SkipDecorations(Token + 1))
    {
        Result.Name = *Token == "final" ? Result.Name : Token;
    }
    if (*Token == "::" || *Token == "<")
    {
        Fail(Marker->Line, {"a ", Marker->Text, " cannot be a template or be declared with a qualified name"});
    }
    if (*Token == ":")
    {
        const FToken* const First = ++Token;
        while (*Token != "{" && *Token != ";" && !EndsDeclaration(*Token))
        {
            Token = Skip(Token);
        }
        Result.Bases = {First, Token};
    }
    if (!Result.Name || *Token != "{")
    {
        Fail(Marker->Line, {Marker->Text, " must be followed by a definition, with a name and a body"});
    }
    Result.Open = Token;
    return Result;
}

/// `Apple` starts with an A, but has no prefix.
void CheckPrefix(const FType& Type, std::string_view Letters, std::string_view Rule)
{
    const std::string& Name = Type.Name;
    if (Name.size() < 2 || Letters.find(Name[0]) == Letters.npos || (Name[1] >= 'a' && Name[1] <= 'z'))
    {
        Fail(Type.Line, {Name, " has the wrong prefix: ", Rule});
    }
}

void AddBase(FTypeHead& Head, FTokens Base)
{
    bool bPublic = Head.Access == "public";
    bool bVirtual = false;
    for (; !Base.empty() && IsOneOf(Base[0].Text, {"public", "protected", "private", "virtual"});
         Base = Base.subspan(1))
    {
        bVirtual |= Base[0] == "virtual";
        bPublic = Base[0] == "virtual" ? bPublic : Base[0] == "public";
    }
    const auto IsBesideName = [&](const FToken& Token) { return Token.Condition == Head.Type.Condition; };
    const bool bAlwaysThere = std::ranges::all_of(Base, IsBesideName);
    if (Head.Type.Bases.empty() && (!bPublic || bVirtual || !bAlwaysThere))
    {
        Fail(Head.Type.Line,
             {"the first base of ", Head.Type.Name, " must be public, not virtual and under no #if of its own"});
    }
    if (bAlwaysThere)
    {
        Head.Type.Bases.push_back(Spell(Base));
    }
}

std::vector<FDeclaration> ReadEnumerators(const FToken* Open)
{
    std::vector<FDeclaration> Enumerators;
    for (const FToken* Token = Open + 1; *Token != "}"; Token = Skip(Token))
    {
        // The last enumerator of one #if branch needs no comma before the first of the next.
        const bool bStartsBranch = Token->IsWord() && *Token != "UMETA" && !Enumerators.empty() &&
                                   Token[-1].Condition == Enumerators.back().Condition &&
                                   Token[-1].Condition != Open->Condition && Token->Condition != Token[-1].Condition &&
                                   Token[-1] != "=";
        if (Token - 1 != Open && Token[-1] != "," && !bStartsBranch)
        {
            continue;
        }
        if (!Token->IsWord() || Token[1] == "(")
        {
            Fail(Token->Line, {"expected an enumerator's name, written out, but found '", Token->Text, "'"});
        }
        Enumerators.push_back({std::string(Token->Text), Token->Line, Token->Condition});
    }
    return Enumerators;
}

const FToken* SkipEnumKeywords(const FToken* Marker, const FToken* Token)
{
    if (*Token != "enum")
    {
        Fail(Marker->Line, {"UENUM must be followed by an enum"});
    }
    return Token + (Token[1] == "class" || Token[1] == "struct" ? 2 : 1);
}
}

FTypeHead ParseRecordHead(const FToken* Marker)
{
    const ETypeKind Kind = *Marker == "USTRUCT" ? ETypeKind::Struct : ETypeKind::Class;
    const FToken* const Keyword = SkipMarker(Marker);
    if (*Keyword == "template" || Marker[-1] == ">")
    {
        Fail(Marker->Line, {"a ", Marker->Text, " cannot be a template"});
    }
    if (*Keyword != "class" && *Keyword != "struct")
    {
        Fail(Marker->Line, {Marker->Text, " must be followed by a class or a struct"});
    }
    const auto [Name, Bases, Open] = ReadNameAndBases(Marker, Keyword + 1);
    FTypeHead Head{{ParseMarked(Marker, *Name, Name, Kind), Kind}, Open, *Keyword == "class" ? "private" : "public"};
    if (*Marker == "UINTERFACE")
    {
        CheckPrefix(Head.Type, "U", "a UINTERFACE marks the U class, and the I class follows it");
    }
    else if (Kind == ETypeKind::Class)
    {
        CheckPrefix(Head.Type, "AU", "an actor's name starts with A, and any other UCLASS's with U");
    }
    else
    {
        CheckPrefix(Head.Type, "F", "a USTRUCT's name starts with F");
    }
    for (const FTokens Base : SplitAtCommas(Bases))
    {
        AddBase(Head, Base);
    }
    if (Kind == ETypeKind::Class && Head.Type.Bases.empty())
    {
        Fail(Name->Line, {Marker->Text, " ", Name->Text, " must derive from ",
                          *Marker == "UCLASS" ? "UObject, AActor" : "UInterface", " or another ", Marker->Text});
    }
    return Head;
}

FTypeHead ParseInterfaceHead(const FTypeHead& Reflected)
{
    const std::string Name = "I" + Reflected.Type.Name.substr(1);
    const FToken* Keyword = nullptr;
    bool bNamed = false;
    for (const FToken* Token = Skip(Reflected.Open); !EndsDeclaration(*Token); Token = Skip(Token))
    {
        if (IsOneOf(Token->Text, {"class", "struct", ";"}))
        {
            Keyword = *Token == ";" ? nullptr : Token;
            bNamed = false;
        }
        bNamed |= Keyword != nullptr && *Token == Name && IsOneOf(Token[1].Text, {":", "{"});
        if (bNamed && *Token == "{" && Token->Condition == Reflected.Type.Condition)
        {
            FTypeHead Head{.Open = Token, .Access = *Keyword == "class" ? "private" : "public"};
            Head.Type.Name = Name;
            Head.Type.Line = Keyword->Line;
            Head.Type.Condition = Token->Condition;
            return Head;
        }
    }
    Fail(Reflected.Type.Line, {"UINTERFACE ", Reflected.Type.Name, " needs a class ", Name,
                               " below it, before the next marker and under the same #if"});
}

FType ParseEnum(const FToken* Marker)
{
    const FToken* Keyword = SkipMarker(Marker);
    const FToken* Wrapper = nullptr;
    if (*Keyword == "namespace" && Keyword[1].IsWord() && Keyword[2] == "{")
    {
        Wrapper = Keyword + 1;
        Keyword += 3;
    }
    const auto [Name, Bases, Open] = ReadNameAndBases(Marker, SkipEnumKeywords(Marker, Keyword));
    FType Type{ParseMarked(Marker, Wrapper ? *Wrapper : *Name, Name, ETypeKind::Enum), ETypeKind::Enum};
    CheckPrefix(Type, "E", "a UENUM's name starts with E");
    Type.EnumType = Wrapper ? Concat({Wrapper->Text, "::", Name->Text}) : Type.Name;
    Type.Enumerators = ReadEnumerators(Open);
    return Type;
}
}
