#include "StateParser.h"

#include "Declaration.h"
#include "MemberParser.h"
#include "SourceError.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
constexpr std::size_t MaxStates = 256;

bool IsSmallLetter(char Character)
{
    return Character >= 'a' && Character <= 'z';
}

/// Is it the name in the declaration of `Something_Something(...)`, and no part of an RPC, OnRep or macro?
bool IsNamedLikeOverride(const FToken* Token)
{
    const std::string_view Name = Token->Text;
    const std::size_t Split = Name.find('_');
    return Token->IsWord() && Token[1] == "(" && Token[-1] != "::" && Split != Name.npos && Split > 0 &&
           Split + 1 < Name.size() && !IsSmallLetter(Name.front()) && std::ranges::any_of(Name, IsSmallLetter) &&
           !Name.starts_with("OnRep_") && !Name.ends_with("_Implementation") && !Name.ends_with("_Validate");
}

/// Two neighbouring letters may differ, or none in a short name, where that would make another word.
bool IsMisspelling(std::string_view Given, std::string_view Known)
{
    const std::size_t Allowed = Known.size() > 3 ? 2 : 0;
    const auto IsSame = [](const char& Left, const char& Right) { return ToLower({&Left, 1}) == ToLower({&Right, 1}); };
    while (!Given.empty() && !Known.empty() && IsSame(Given.front(), Known.front()))
    {
        Given.remove_prefix(1);
        Known.remove_prefix(1);
    }
    while (!Given.empty() && !Known.empty() && IsSame(Given.back(), Known.back()))
    {
        Given.remove_suffix(1);
        Known.remove_suffix(1);
    }
    return Given.size() <= Allowed && Known.size() <= Allowed;
}

/// Not every such name is a slip, because a game may have functions such as Server_Fire.
void CheckIsNoSlip(const FType& Type, const FToken& Name, std::string_view State, std::string_view Function)
{
    for (const FState& Known : Type.States)
    {
        if (IsMisspelling(State, Known.Name) && std::ranges::count(Type.Functions, Name.Text, &FFunction::Name) == 0)
        {
            Fail(Name.Line,
                 {Name.Text, " names no state of ", Type.Name, "; did you mean ", Known.Name, "_", Function, "?"});
        }
    }
    if (IsOneOf(Function, {"BeginState", "EndState"}) ||
        (!Type.States.empty() && IsOneOf(Function, {"Tick", "Latent"})))
    {
        Fail(Name.Line, {Name.Text, " would never be called: add USTATE(", State, ") to ", Type.Name});
    }
}

void AddOverride(FType& Type, const FToken* First, const FToken& Name, std::set<std::string>& OutMentions)
{
    const std::string_view StateName = Name.Text.substr(0, Name.Text.find('_'));
    const std::string_view Function = Name.Text.substr(StateName.size() + 1);
    const FDeclaration Member{std::string(Name.Text), Name.Line, Name.Condition};
    const auto IsItsState = [&](const FState& State)
    { return State.Name == StateName && State.Condition == Name.Condition; };

    if (const auto State = std::ranges::find_if(Type.States, IsItsState); State != Type.States.end())
    {
        State->Overrides.push_back({Member, ParseSignature(First, OutMentions), std::string(Function)});
    }
    else if (std::ranges::count(Type.States, StateName, &FState::Name) > 0)
    {
        Fail(Name.Line, {Name.Text, " must be under the same #if as USTATE(", StateName, ")"});
    }
    else
    {
        CheckIsNoSlip(Type, Name, StateName, Function);
        Type.Strays.emplace_back(Member, StateName);
    }
}
}

FState ParseState(const FToken* Marker, const FType& Owner)
{
    SkipMarker(Marker);
    const FToken& Name = Marker[2];
    if (!Name.IsWord() || !IsOneOf(Marker[3].Text, {",", ")"}))
    {
        Fail(Marker->Line, {"USTATE starts with the state's name, as in USTATE(Idle, Auto)"});
    }
    if (Name.Text.find('_') != Name.Text.npos || IsOneOf(ToLower(Name.Text), {"none", "auto", "states", "onrep"}))
    {
        Fail(Name.Line, {"a state cannot be named ", Name.Text, ": not None, Auto, States or OnRep, and with no '_'"});
    }
    if (IsSmallLetter(Name.Text.front()))
    {
        Fail(Name.Line, {"a state's name starts with a capital letter, unlike ", Name.Text});
    }
    if (Owner.States.size() == MaxStates)
    {
        Fail(Name.Line, {Owner.Name, " has more than ", std::to_string(MaxStates), " states"});
    }

    FState State{ParseMarked(Marker, Name, Skip(Marker + 1) - 1, ETypeKind::Class)};
    for (const FState& Earlier : Owner.States)
    {
        if (Earlier.Specifiers.Has("Auto") && State.Specifiers.Has("Auto") &&
            !CanBeAlternatives(Earlier.Condition, State.Condition, Owner.Condition))
        {
            Fail(Name.Line, {Earlier.Name, " is already the Auto state of ", Owner.Name});
        }
        if (Earlier.Specifiers.Parent == State.Name)
        {
            Fail(Name.Line, {"USTATE(", State.Name, ") must come before its child ", Earlier.Name});
        }
    }
    if (State.Specifiers.Parent == State.Name)
    {
        Fail(Name.Line, {State.Name, " cannot be its own parent"});
    }
    return State;
}

void ParseOverrides(FTypeHead& Head, std::set<std::string>& OutMentions)
{
    // The start of the declaration that is being read, or null once its name is past.
    const FToken* First = Head.Open + 1;
    for (const FToken* Token = First; *Token != "}"; Token = Skip(Token))
    {
        if (IsOneOf(Token->Text, {";", "{"}) || (*Token == "(" && Token[-1].IsMarker()) ||
            (*Token == ":" && IsOneOf(Token[-1].Text, {"public", "protected", "private"})))
        {
            First = Skip(Token);
        }
        else if (IsOneOf(Token->Text, {"=", ":"}))
        {
            First = nullptr;
        }
        else if (First != nullptr && Token != First && IsNamedLikeOverride(Token))
        {
            AddOverride(Head.Type, First, *Token, OutMentions);
        }
    }
}
}
