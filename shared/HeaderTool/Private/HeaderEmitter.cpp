#include "HeaderEmitter.h"

#include "CodeWriter.h"
#include "GeneratedNames.h"

#include <map>

namespace Troupe::HeaderTool
{
namespace
{
/// `States::Idle`, so that the compiler finds a misspelt name.
std::string DeclareStateNames(const FType& Type)
{
    std::set<std::string_view> Names;
    std::string Members;
    for (const FState& State : Type.States)
    {
        if (Names.insert(State.Name).second)
        {
            Members += Concat({"static inline const ::FName ", State.Name, "{", Quote(State.Name), "}; "});
        }
    }
    return Members.empty() ? "" : Concat({"struct States : ::Troupe::Internal::TStatesOf<Super> { ", Members, "}; "});
}

std::string DeclareBody(const FType& Type)
{
    const bool bClass = Type.Kind == ETypeKind::Class;
    return Concat({"public: ", Type.Bases.empty() ? "" : Concat({"using Super = ", Type.Bases[0], "; "}),
                   bClass ? "using ThisClass = " : "using ThisStruct = ", Type.Name, "; ",
                   bClass ? "static ::UClass* StaticClass(); " : "static ::UScriptStruct* StaticStruct(); ",
                   Type.Interface ? Concat({"using IClassType = class ", Type.Interface->Name, "; "}) : "",
                   DeclareStateNames(Type), "private: static void TroupeDescribe(::Troupe::Internal::",
                   bClass ? "TClassBuilder<" : "TStructBuilder<", Type.Name, ">&); ", Type.Body.Access, ":"});
}

std::string DeclareInterfaceBody(const FType& Type, const FInterface& Interface)
{
    return Concat({"public: using UClassType = ", Type.Name, "; friend UClassType; ",
                   Interface.bHasDestructor ? "" : Concat({"virtual ~", Interface.Name, "() = default; "}),
                   Interface.Body.Access, ":"});
}

/// A member function with the same parameters as another.
std::string DeclareLike(const FSignature& Signature, std::string_view Result, std::string_view Name)
{
    std::string Parameters;
    for (const FParameter& Parameter : Signature.Parameters)
    {
        AppendItem(Parameters, ", ", Concat({Parameter.Type, " ", Parameter.Name}));
    }
    return Concat({" ", Result, " ", Name, "(", Parameters, Signature.bConst ? ") const;" : ");"});
}

std::string DeclareParts(const FFunction& Function)
{
    std::string Code;
    if (Function.Specifiers.NeedsImplementation() && !Function.bHasImplementation)
    {
        Code += " virtual" + DeclareLike(Function, Function.Result, Function.Name + "_Implementation");
    }
    if (Function.Specifiers.bWithValidation && !Function.bHasValidate)
    {
        Code += " virtual" + DeclareLike(Function, "bool", Function.Name + "_Validate");
    }
    if (Function.Specifiers.bStateful)
    {
        Code += Concat({" static bool ", FGeneratedNames::StatefulWitness(Function.Name), "();"});
    }
    return Code;
}

std::string DeclareSupers(const FState& State)
{
    std::string Code;
    for (const FOverride& Override : State.Overrides)
    {
        Code += Override.HasSuper() ? DeclareLike(Override, Override.Result, Override.Name + "_Super") : "";
    }
    return Code;
}

class FHeaderEmitter
{
public:
    explicit FHeaderEmitter(const FHeader& InHeader) : Header(InHeader), Names(InHeader) {}

    std::string Run()
    {
        Out.Write({"#pragma once\n\n#include <Troupe/Object/Macros.h>"});
        if (Header.Types.empty())
        {
            return Out.Finish();
        }
        Out.Write({"\nnamespace Troupe::Internal\n{\nextern const char ", Names.Anchor(), ";"});
        Out.Write({"[[gnu::used]] inline const char* const Keep", Names.Anchor(), " = &", Names.Anchor(), ";\n}\n"});
        Out.Write({"#undef TROUPE_CURRENT_HEADER\n#define TROUPE_CURRENT_HEADER ", Names.MacroPrefix(), "\n"});
        for (const FType& Type : Header.Types)
        {
            AddType(Type);
        }
        for (const auto& [Place, Expansions] : Entries)
        {
            WriteEntry(Concat({Names.MacroPrefix(), "_", std::to_string(Place.first), "_", Place.second}), Expansions);
        }
        return Out.Finish();
    }

private:
    std::string DefineWitness(const FMarked& Marked) const
    {
        return Concat({"constexpr bool ", Names.Witness(Marked), "(int) { return true; }"});
    }

    void AddType(const FType& Type)
    {
        const char* const Kind = Type.Interface                   ? "INTERFACE"
                                 : Type.Kind == ETypeKind::Class  ? "CLASS"
                                 : Type.Kind == ETypeKind::Struct ? "STRUCT"
                                                                  : "ENUM";
        Entries[{Type.MarkerLine, Kind}].push_back(DefineWitness(Type));
        if (Type.Kind != ETypeKind::Enum)
        {
            Entries[{Type.Body.Line, "BODY"}].push_back(DeclareBody(Type));
        }
        if (Type.Interface)
        {
            Entries[{Type.Interface->Body.Line, "BODY"}].push_back(DeclareInterfaceBody(Type, *Type.Interface));
        }
        for (const FState& State : Type.States)
        {
            Entries[{State.MarkerLine, "STATE"}].push_back("static " + DefineWitness(State) + DeclareSupers(State));
        }
        for (const FProperty& Property : Type.Properties)
        {
            Entries[{Property.MarkerLine, "PROPERTY"}].push_back("static " + DefineWitness(Property));
        }
        for (const FFunction& Function : Type.Functions)
        {
            Entries[{Function.MarkerLine, "FUNCTION"}].push_back("static " + DefineWitness(Function) +
                                                                 DeclareParts(Function));
        }
    }

    /// Markers of one kind on one line share an entry. Its meanings are stacked, and each use pops the next.
    void WriteEntry(const std::string& Entry, const std::vector<std::string>& Expansions)
    {
        const std::string Pop = Concat({" _Pragma(", Quote(Concat({"pop_macro(\"", Entry, "\")"})), ")"});
        for (std::size_t Index = Expansions.size(); Index-- > 0;)
        {
            const bool bLastOnLine = Index + 1 == Expansions.size();
            const std::string Macro = Concat({Entry, "_", std::to_string(Index)});
            if (!bLastOnLine)
            {
                Out.Write({"#pragma push_macro(\"", Entry, "\")\n#undef ", Entry});
            }
            Out.Write({"#define ", Entry, " ~, ", Macro});
            Out.Write({"#define ", Macro, "(...) TROUPE_EXPECT_FILE(", Quote(Header.FileName()), ") ",
                       Expansions[Index], bLastOnLine ? "" : Pop});
        }
    }

    const FHeader& Header;
    const FGeneratedNames Names;
    FCodeWriter Out;

    /// By line and kind of marker.
    std::map<std::pair<int, std::string_view>, std::vector<std::string>> Entries;
};
}

std::string EmitHeader(const FHeader& Header)
{
    return FHeaderEmitter(Header).Run();
}
}
