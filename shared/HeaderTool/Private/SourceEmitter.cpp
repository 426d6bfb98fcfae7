#include "SourceEmitter.h"

#include "CodeWriter.h"
#include "GeneratedNames.h"
#include "Statements.h"

#include <algorithm>
#include <functional>
#include <map>

namespace Troupe::HeaderTool
{
namespace
{
std::string AssertAgreement(std::string_view Test, const FDeclaration& Declaration)
{
    return Concat({"static_assert(", Test, ", \"the #if around ", Declaration.Name,
                   " gives another answer after its header: do not define or undefine its macros later\");"});
}

class FSourceEmitter
{
public:
    explicit FSourceEmitter(const FHeader& InHeader) : Header(InHeader), Names(InHeader), Path(Quote(InHeader.Path)) {}

    std::string Run(const std::set<std::string>& OtherPaths)
    {
        if (Header.Types.empty())
        {
            return Out.Finish();
        }
        Out.Write({"#include \"", Header.Path, "\"\n"});
        for (const std::string& Other : OtherPaths)
        {
            Out.Write({"#include \"", Other, "\""});
        }
        Out.Write({"#include <Troupe/Internal/Builder.h>\n"});
        Out.Write({"#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\""});
        Out.Write({"#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"});
        Out.Write({"const char Troupe::Internal::", Names.Anchor(), " = 0;"});
        for (const FType& Type : Header.Types)
        {
            WriteType(Type);
        }
        return Out.Finish();
    }

private:
    using FStep = std::function<void()>;

    /// Code that the compiler blames on the declaration.
    void WriteAt(const FDeclaration& Declaration, std::string_view Code)
    {
        Out.Write({"#line ", std::to_string(Declaration.Line), " ", Path, "\n", Code});
    }

    /// Runs `Body` under the header's own `#if`s, less those of `Outer`. `Otherwise` is compiled when one fails.
    void Replay(const FDeclaration& Declaration, int Outer, const FStep& Body, std::string_view Otherwise = "")
    {
        std::vector<std::string_view> Tests;
        for (int Index = Declaration.Condition; Index != Outer; Index = Header.Conditions[Index].Parent)
        {
            Tests.push_back(Header.Conditions[Index].Expression);
        }
        std::for_each(Tests.rbegin(), Tests.rend(), [&](std::string_view Test) { Out.Write({"#if ", Test}); });
        Body();
        for (std::size_t Count = Tests.size(); Count > 0; --Count)
        {
            if (!Otherwise.empty())
            {
                Out.Write({"#else"});
                WriteAt(Declaration, Otherwise);
            }
            Out.Write({"#endif"});
        }
    }

    /// Also asserts that the replay takes the branch that the header took.
    void ReplayChecked(const FMarked& Marked, int Outer, const FStep& Body)
    {
        const std::string Seen = Names.Witness(Marked) + "(0)";
        const auto CheckedBody = [&]
        {
            if (Marked.Condition != Outer)
            {
                WriteAt(Marked, AssertAgreement(Seen, Marked));
            }
            Body();
        };
        Replay(Marked, Outer, CheckedBody, AssertAgreement("!" + Seen, Marked));
    }

    /// What a call of the witness finds when the compiler never met the marker.
    void WriteAbsentWitness(const FMarked& Marked, int Outer)
    {
        if (Marked.Condition != Outer)
        {
            Out.Write({"constexpr bool ", Names.Witness(Marked), "(long) { return false; }"});
        }
    }

    void WriteType(const FType& Type)
    {
        Out.Write({});
        WriteAbsentWitness(Type, 0);
        for (const FProperty& Property : Type.Properties)
        {
            WriteAbsentWitness(Property, Type.Condition);
        }
        for (const FFunction& Function : Type.Functions)
        {
            WriteAbsentWitness(Function, Type.Condition);
        }
        for (const FState& State : Type.States)
        {
            WriteAbsentWitness(State, Type.Condition);
            for (const FOverride& Override : State.Overrides)
            {
                Out.Write({"void ", FGeneratedNames::StatefulWitness(Override.Function), "();"});
            }
        }
        for (const std::string& Namespace : Type.Namespaces)
        {
            Out.Write({Namespace, " {"});
        }
        ReplayChecked(Type, 0, [&] { Type.Kind == ETypeKind::Enum ? WriteEnum(Type) : WriteRecord(Type); });
        if (!Type.Namespaces.empty())
        {
            Out.Write({std::string(Type.Namespaces.size(), '}')});
        }
    }

    void WriteRecord(const FType& Type)
    {
        WriteAt(Type, DefineAccessor(Type));
        WriteAt(Type, Concat({"void ", Type.Name, "::TroupeDescribe([[maybe_unused]] ::Troupe::Internal::",
                              Type.Kind == ETypeKind::Class ? "TClassBuilder<" : "TStructBuilder<", Type.Name,
                              ">& TroupeBuilder) { ", DescribeOtherBases(Type)}));
        for (const FProperty& Property : Type.Properties)
        {
            ReplayChecked(Property, Type.Condition, [&] { WriteAt(Property, DescribeProperty(Type, Property)); });
        }
        for (const FFunction& Function : Type.Functions)
        {
            ReplayChecked(Function, Type.Condition, [&] { WriteAt(Function, DescribeFunction(Type, Function)); });
        }
        for (const FState& State : Type.States)
        {
            ReplayChecked(State, Type.Condition, [&] { WriteState(Type, State); });
        }
        for (const auto& [Member, State] : Type.Strays)
        {
            WriteAt(Member, CheckStray(Member, State));
        }
        Out.Write({"}"});
        for (const FFunction& Function : Type.Functions)
        {
            if (Function.Specifiers.HasGeneratedBody())
            {
                Replay(Function, Type.Condition, [&] { WriteAt(Function, DefineFunction(Type, Function)); });
            }
        }
        for (const FState& State : Type.States)
        {
            Replay(State, Type.Condition, [&] { WriteSupers(Type, State); });
        }
    }

    void WriteState(const FType& Type, const FState& State)
    {
        WriteAt(State, "{ " + DescribeState(Type, State));
        for (const FOverride& Override : State.Overrides)
        {
            WriteAt(Override, DescribeOverride(Type, Override));
        }
        Out.Write({"}"});
    }

    void WriteSupers(const FType& Type, const FState& State)
    {
        for (const FOverride& Override : State.Overrides)
        {
            if (Override.HasSuper())
            {
                WriteAt(Override, DefineSuper(Type, State, Override));
            }
        }
    }

    void WriteEnum(const FType& Type)
    {
        WriteAt(Type, Concat({"static const ::Troupe::Internal::FEnumRegistration TroupeRegister", Type.Name,
                              "(typeid(", Type.EnumType, "), ", Quote(Type.Name), ", {"}));
        std::map<std::string_view, int> Uses;
        for (const FDeclaration& Enumerator : Type.Enumerators)
        {
            const std::string& Name = Enumerator.Name;
            const std::string Entry =
                Concat({"{", Quote(Name), ", static_cast<::int64>(", Type.EnumType, "::", Name, ")},"});
            Replay(Enumerator, Type.Condition, [&] { WriteAt(Enumerator, Entry); });
            ++Uses[Name];
        }
        Out.Write({"});"});

        // An enumerator has no marker, so it is its own witness, unless another branch declares the same name.
        for (const FDeclaration& Enumerator : Type.Enumerators)
        {
            if (Enumerator.Condition != Type.Condition && Uses[Enumerator.Name] == 1)
            {
                const std::string Absent =
                    Concat({"![]<typename TroupeEnum>(TroupeEnum) { return requires { TroupeEnum::", Enumerator.Name,
                            "; }; }(", Type.EnumType, "{})"});
                Replay(Enumerator, Type.Condition, [] {}, AssertAgreement(Absent, Enumerator));
            }
        }
    }

    const FHeader& Header;
    const FGeneratedNames Names;
    const std::string Path;
    FCodeWriter Out;
};
}

std::string EmitSource(const FHeader& Header, const std::set<std::string>& OtherPaths)
{
    return FSourceEmitter(Header).Run(OtherPaths);
}
}
