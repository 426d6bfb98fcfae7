#include "HeaderEmitter.h"

#include "CodeWriter.h"
#include "GeneratedNames.h"

#include <map>

namespace Troupe::HeaderTool
{
namespace
{
std::string DeclareBody(const FType& Type)
{
    const bool bClass = Type.Kind == ETypeKind::Class;
    return Concat({"public: ", Type.Bases.empty() ? "" : Concat({"using Super = ", Type.Bases[0], "; "}),
                   bClass ? "using ThisClass = " : "using ThisStruct = ", Type.Name, "; ",
                   bClass ? "static ::UClass* StaticClass(); " : "static ::UScriptStruct* StaticStruct(); ",
                   "private: static void TroupeDescribe(::Troupe::Internal::",
                   bClass ? "TClassBuilder<" : "TStructBuilder<", Type.Name, ">&); ", Type.BodyAccess, ":"});
}

std::string DeclareRemoteParts(const FFunction& Function)
{
    std::string Parameters;
    for (const FParameter& Parameter : Function.Parameters)
    {
        AppendItem(Parameters, ", ", Concat({Parameter.Type, " ", Parameter.Name}));
    }
    const std::string Signature = Concat({"(", Parameters, Function.bConst ? ") const;" : ");"});
    std::string Code;
    if (Function.Specifiers.bRemote && !Function.bHasImplementation)
    {
        Code += Concat({" virtual void ", Function.Name, "_Implementation", Signature});
    }
    if (Function.Specifiers.bWithValidation && !Function.bHasValidate)
    {
        Code += Concat({" virtual bool ", Function.Name, "_Validate", Signature});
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
        const char* const Kind = Type.Kind == ETypeKind::Class    ? "CLASS"
                                 : Type.Kind == ETypeKind::Struct ? "STRUCT"
                                                                  : "ENUM";
        Entries[{Type.MarkerLine, Kind}].push_back(DefineWitness(Type));
        if (Type.Kind != ETypeKind::Enum)
        {
            Entries[{Type.BodyLine, "BODY"}].push_back(DeclareBody(Type));
        }
        for (const FProperty& Property : Type.Properties)
        {
            Entries[{Property.MarkerLine, "PROPERTY"}].push_back("static " + DefineWitness(Property));
        }
        for (const FFunction& Function : Type.Functions)
        {
            Entries[{Function.MarkerLine, "FUNCTION"}].push_back("static " + DefineWitness(Function) +
                                                                 DeclareRemoteParts(Function));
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
