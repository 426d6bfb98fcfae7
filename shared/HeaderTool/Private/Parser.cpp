#include "Parser.h"

#include "Brackets.h"
#include "Declaration.h"
#include "Directives.h"
#include "MemberParser.h"
#include "SourceError.h"
#include "StateParser.h"
#include "Tokeniser.h"
#include "TypeParser.h"

#include <algorithm>
#include <map>

namespace Troupe::HeaderTool
{
namespace
{
constexpr std::size_t MaxErrors = 20;
constexpr std::size_t MaxMarkers = 10'000;
constexpr int MaxConditionDepth = 256;
constexpr std::size_t MaxNamespaceLength = 1024;

bool MarksType(const FToken& Token)
{
    return IsOneOf(Token.Text, {"UCLASS", "UINTERFACE", "USTRUCT", "UENUM"});
}

std::string_view WhyMisplaced(const FToken& Marker)
{
    if (Marker == "UDELEGATE")
    {
        return " is not supported yet";
    }
    if (MarksType(Marker))
    {
        return " cannot be nested in a class, a template, a function or a macro's arguments: move it to a namespace";
    }
    if (Marker == "USTATE")
    {
        return " must be directly inside the UCLASS of an actor";
    }
    return Marker == "UFUNCTION" ? " must be directly inside a UCLASS"
                                 : " must be directly inside a UCLASS or a USTRUCT";
}

void CheckNamesDiffer(const auto& Members, int OuterCondition)
{
    std::map<std::string, const FMarked*> Names;
    for (const FMarked& Member : Members)
    {
        const auto [Earlier, bNew] = Names.emplace(ToLower(Member.Name), &Member);
        if (!bNew && !CanBeAlternatives(Earlier->second->Condition, Member.Condition, OuterCondition))
        {
            Fail(Member.Line, {Member.Name, " clashes with ", Earlier->second->Name, " on line ",
                               std::to_string(Earlier->second->Line),
                               ": marked members are found by name, whatever their case or parameters"});
        }
    }
}

class FParser
{
public:
    FParser(FHeader& InHeader, FCode InCode) : Header(InHeader), Code(std::move(InCode))
    {
        Header.Conditions = std::move(Code.Conditions);
        for (const FToken& Token : Code.Tokens)
        {
            if (Token.IsMarker())
            {
                Unclaimed.insert(&Token);
            }
        }
    }

    std::vector<FSourceError> Run()
    {
        if (Unclaimed.empty())
        {
            return {};
        }
        if (Unclaimed.size() > MaxMarkers)
        {
            Fail(1, {"this header has more than ", std::to_string(MaxMarkers), " markers: split it"});
        }
        Attempt([&] { CheckIncludes((*Unclaimed.begin())->Line, (*Unclaimed.rbegin())->Line); });
        PairBrackets(Code.Tokens);
        ReadNamespaces();
        // The members of a type that failed are unclaimed through no fault of their own.
        for (const FToken* Marker : Errors.empty() ? Unclaimed : std::set<const FToken*>())
        {
            Attempt([&] { Fail(Marker->Line, {Marker->Text, WhyMisplaced(*Marker)}); });
        }
        return std::move(Errors);
    }

private:
    struct FScope
    {
        /// `namespace Game`, or nothing for `extern "C++"`.
        std::string Opening;
        const FToken* Close = nullptr;
        std::size_t TotalLength = 0;
    };

    /// Lets one run report several mistakes.
    void Attempt(auto&& Step)
    {
        try
        {
            if (Errors.size() < MaxErrors)
            {
                Step();
            }
        }
        catch (const FSourceError& Error)
        {
            Errors.push_back(Error);
        }
    }

    void CheckIncludes(int FirstMarkerLine, int LastMarkerLine) const
    {
        const std::string Name = Header.Stem() + ".generated.h";
        const auto Own = std::ranges::find(Code.Includes, Name, &FInclude::Path);
        if (Own == Code.Includes.end() || Own->Line > FirstMarkerLine)
        {
            Fail(FirstMarkerLine, {"add #include \"", Name, "\" above this line, after the other includes"});
        }
        if (const auto Next = Own + 1; Next != Code.Includes.end() && Next->Line < LastMarkerLine)
        {
            Fail(Next->Line, {"#include \"", Name, "\" must be the last include: move this one above it"});
        }
    }

    void ReadNamespaces()
    {
        for (const FToken* Token = &Code.Tokens[1]; Token->Kind != ETokenKind::Edge;)
        {
            if (!Scopes.empty() && Token == Scopes.back().Close)
            {
                Scopes.pop_back();
            }
            else if (*Token == "namespace" || (*Token == "extern" && Token[1].Kind == ETokenKind::String))
            {
                Token = EnterScope(Token);
                continue;
            }
            else if (MarksType(*Token))
            {
                Attempt([&] { ReadType(Token); });
            }
            Token = Skip(Token);
        }
    }

    /// Returns the next token to read, which is inside the scope if `Keyword` opens one.
    const FToken* EnterScope(const FToken* Keyword)
    {
        std::string Opening = Keyword[-1] == "inline" ? "inline namespace" : "namespace";
        const FToken* Token = SkipAttributes(Keyword + (*Keyword == "extern" ? 2 : 1));
        for (; (Token->IsWord() && !Token->IsMarker()) || *Token == "::"; Token = SkipAttributes(Token + 1))
        {
            Opening.append(*Token == "::" || Token[-1] == "::" ? "" : " ").append(Token->Text);
        }
        if (*Token != "{")
        {
            return Token;
        }
        const std::size_t Length = Opening.size() + (Scopes.empty() ? 0 : Scopes.back().TotalLength);
        Scopes.push_back({*Keyword == "extern" ? "" : Opening, Token + Token->ToClose, Length});
        return Token + 1;
    }

    void ReadType(const FToken* Marker)
    {
        FType Type = *Marker == "UENUM" ? ParseEnum(Marker) : ReadRecord(Marker);
        Claim(Marker, Type, 0);
        for (const FDeclaration& Enumerator : Type.Enumerators)
        {
            CheckCondition(Enumerator, Type.Condition);
        }
        for (const FScope& Scope : Scopes)
        {
            if (Scope.Opening.ends_with("namespace"))
            {
                Fail(Type.Line,
                     {Type.Name, " cannot be in an unnamed namespace, where each source file has its own copy"});
            }
            if (Scope.TotalLength > MaxNamespaceLength)
            {
                Fail(Type.Line, {Type.Name, " is nested in too many namespaces"});
            }
            if (!Scope.Opening.empty())
            {
                Type.Namespaces.push_back(Scope.Opening);
            }
        }
        Header.Types.push_back(std::move(Type));
    }

    FType ReadRecord(const FToken* Marker)
    {
        FTypeHead Head = ParseRecordHead(Marker);
        ReadMembers(Head);
        if (*Marker == "UINTERFACE")
        {
            ReadInterface(Head);
        }
        else if (Head.Type.Name.starts_with('A'))
        {
            ParseOverrides(Head, Header.Mentions);
        }
        return std::move(Head.Type);
    }

    void ReadInterface(FTypeHead& Reflected)
    {
        FTypeHead Head = ParseInterfaceHead(Reflected);
        ReadMembers(Head);
        FType& Type = Reflected.Type;
        const auto Refuse = [](const auto& Members, std::string_view Reason)
        {
            if (!std::ranges::empty(Members))
            {
                Fail(Members[0].Line, {Members[0].Name, Reason});
            }
        };
        Refuse(Type.Properties, " cannot be a UPROPERTY: an interface has only functions");
        Refuse(Head.Type.Properties, " cannot be a UPROPERTY: an interface has only functions");
        Refuse(Type.Functions, Concat({" belongs in ", Head.Type.Name}));
        for (const FFunction& Function : Head.Type.Functions)
        {
            if (Function.Specifiers.HasGeneratedBody())
            {
                Fail(Function.Line,
                     {Function.Name, " is an interface's, so it cannot be an RPC, Stateful or an event"});
            }
        }
        Type.Specifiers.Flags.emplace_back("Abstract");
        Type.Functions = std::move(Head.Type.Functions);
        Type.Interface = {Head.Type.Name, Head.Type.Body, *FindOutsideBrackets(Inside(Head.Open), {"~"}) == "~"};
    }

    void ReadMembers(FTypeHead& Head)
    {
        FType& Type = Head.Type;
        std::set<std::string_view> Declared;
        for (const FToken* Token = Head.Open + 1; *Token != "}"; Token = Skip(Token))
        {
            if (IsOneOf(Token->Text, {"public", "protected", "private"}) && Token[1] == ":")
            {
                Head.Access = Token->Text;
            }
            else if (Token->IsMarker())
            {
                Attempt([&] { ReadMember(Token, Head); });
            }
            else if (Token[1] == "(")
            {
                Declared.insert(Token->Text);
            }
        }
        if (Type.Body.Line == 0)
        {
            Fail(Type.Line, {Type.Name, " needs GENERATED_BODY() inside its braces"});
        }
        for (FFunction& Function : Type.Functions)
        {
            Function.bHasImplementation = Declared.contains(Function.Name + "_Implementation");
            Function.bHasValidate = Declared.contains(Function.Name + "_Validate");
        }
        CheckNamesDiffer(Type.Properties, Type.Condition);
        CheckNamesDiffer(Type.Functions, Type.Condition);
        CheckNamesDiffer(Type.States, Type.Condition);
    }

    void ReadMember(const FToken* Marker, FTypeHead& Head)
    {
        FType& Type = Head.Type;
        if (*Marker == "UPROPERTY")
        {
            Claim(Marker, Type.Properties.emplace_back(ParseProperty(Marker, Type.Kind, Header.Mentions)),
                  Type.Condition);
        }
        else if (*Marker == "UFUNCTION" && Type.Kind == ETypeKind::Class)
        {
            if (Marker[-1] == ">")
            {
                Fail(Marker->Line, {"a UFUNCTION cannot be a template"});
            }
            Claim(Marker, Type.Functions.emplace_back(ParseFunction(Marker, Header.Mentions)), Type.Condition);
        }
        else if (*Marker == "USTATE" && Type.Name.starts_with('A'))
        {
            Claim(Marker, Type.States.emplace_back(ParseState(Marker, Type)), Type.Condition);
        }
        else if (Marker->Text.starts_with("GENERATED_"))
        {
            if (std::exchange(Type.Body.Line, Marker->Line) != 0 || Marker->Condition != Type.Condition)
            {
                Fail(Marker->Line, {Type.Name, " needs exactly one GENERATED_BODY(), under no #if of its own"});
            }
            if (*Marker == "GENERATED_UCLASS_BODY")
            {
                Fail(Marker->Line, {Marker->Text, " is not supported: use GENERATED_BODY and an ordinary constructor"});
            }
            SkipMarker(Marker);
            Type.Body.Access = Head.Access;
            Unclaimed.erase(Marker);
        }
        else
        {
            Fail(Marker->Line, {Marker->Text, WhyMisplaced(*Marker)});
        }
    }

    void Claim(const FToken* Marker, FMarked& Marked, int OuterCondition)
    {
        CheckCondition(Marked, OuterCondition);
        Marked.MarkerId = NextMarkerId++;
        Unclaimed.erase(Marker);
    }

    void CheckCondition(const FDeclaration& Declaration, int Outer) const
    {
        if (Header.Conditions[Declaration.Condition].Depth > MaxConditionDepth)
        {
            Fail(Declaration.Line,
                 {Declaration.Name, " is under more than ", std::to_string(MaxConditionDepth), " conditions"});
        }
        for (int Condition = Declaration.Condition; Condition != Outer; Condition = Header.Conditions[Condition].Parent)
        {
            if (Condition == 0)
            {
                Fail(Declaration.Line, {Declaration.Name, " is outside the #if that its type starts in"});
            }
        }
    }

    FHeader& Header;
    FCode Code;
    std::set<const FToken*> Unclaimed;
    std::vector<FScope> Scopes;
    std::vector<FSourceError> Errors;
    int NextMarkerId = 0;
};
}

FHeader ParseHeader(const FTextFile& File, std::vector<FDiagnostic>& OutErrors)
{
    FHeader Header{.Path = File.Path};
    std::vector<FSourceError> Errors;
    try
    {
        if (File.Text.size() > MaxHeaderBytes)
        {
            Fail(1, {"this header is larger than ", std::to_string(MaxHeaderBytes >> 20), " MiB: split it"});
        }
        const FSourceText Source(File.Text);
        Errors = FParser(Header, ReadDirectives(Tokenise(Source))).Run();
    }
    catch (const FSourceError& Error)
    {
        Errors = {Error};
    }
    for (FSourceError& Error : Errors)
    {
        OutErrors.push_back({File.Path, Error.Line, std::move(Error.Message)});
    }
    return Header;
}
}
