#include <Troupe/Scripts/Blueprints.h>

#include "Exposure.h"
#include "MathValues.h"
#include "Script.h"
#include "TypeNames.h"

#include <Troupe/Internal/TypeOf.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::ETypeKind;
using Internal::FFunctionSpec;
using Internal::FType;

/// What does not come from reflection.
constexpr const char* FixedAnnotations = R"lua(
---@class Timer

---@class BlueprintState
---@field Super table<string, function> What this state overrides: `Chase.Super.Tick(self, DeltaSeconds)`.

---Starts the file's class, which is named after the file.
---@generic T
---@param Parent `T`
---@param Options? table
---@return T
function Blueprint(Parent, Options) end

---@param Values table<string, any>
function Defaults(Values) end

---@param Name string
---@param Type string As C++ spells it.
---@param Options? table
function Property(Name, Type, Options) end

---Adds a component, or without a class sets the defaults of one that is there.
---@param Name string
---@param Class string
---@param Values? table<string, any>
---@overload fun(Name: string, Values: table<string, any>)
function Component(Name, Class, Values) end

---@param Name string
---@param Options? table
function Function(Name, Options) end

---@param Name string
---@param Options? table
---@return BlueprintState
function State(Name, Options) end

---@param Object any
---@return boolean
function IsValid(Object) end

---@generic T
---@param Class `T`
---@return T
function GetDefault(Class) end

---A table with what a struct or container holds now.
---@generic T
---@param Value T
---@return T
function Copy(Value) end

---@param Seconds number
function Sleep(Seconds) end

function NextTick() end

---@param Condition fun(): any
---@param TimeoutSeconds? number
---@return boolean bMet
function WaitUntil(Condition, TimeoutSeconds) end

---@param X? number
---@param Y? number
---@param Z? number
---@return FVector
function FVector(X, Y, Z) end

---@param Pitch? number
---@param Yaw? number
---@param Roll? number
---@return FRotator
function FRotator(Pitch, Yaw, Roll) end

---@generic T
---@param Class `T`
---@param Location? FVector
---@param Rotation? FRotator
---@param Values? table<string, any> Set before its BeginPlay. `Owner` may be among them.
---@return T?
function UObject_:SpawnActor(Class, Location, Rotation, Values) end

---@param Callback string|function A timer that goes by a function's name is saved.
---@param Seconds number
---@param bLoop? boolean
---@return Timer
function UObject_:SetTimer(Callback, Seconds, bLoop) end

---@param Timer string|Timer
function UObject_:ClearTimer(Timer) end

---@param Timer string|Timer
---@return number?
function UObject_:GetTimerRemaining(Timer) end

---@param Action function
function UObject_:StartLatent(Action) end
)lua";

std::string GetLuaType(const FType& Type)
{
    switch (Type.Kind)
    {
    case ETypeKind::Bool: return "boolean";
    case ETypeKind::Float:
    case ETypeKind::Double: return "number";
    case ETypeKind::String:
    case ETypeKind::Name: return "string";
    case ETypeKind::Class: return "string?";
    case ETypeKind::Object: return Type.GetClass()->GetSpec().Name + '?';
    case ETypeKind::Struct: return &Type == &Internal::TypeOf<FText>() ? "string" : GetTypeName(Type);
    case ETypeKind::Set: return "table<" + GetLuaType(Type.GetElement()) + ", true>";
    case ETypeKind::Array:
    {
        const std::string Element = GetLuaType(Type.GetElement());
        return Element.substr(0, Element.size() - (Element.ends_with('?') ? 1 : 0)) + "[]";
    }
    case ETypeKind::Map:
    {
        const std::span<const FProperty> Pair = Type.GetElement().Struct->GetProperties();
        return "table<" + GetLuaType(*Pair[0].GetSpec().Type) + ", " + GetLuaType(*Pair[1].GetSpec().Type) + '>';
    }
    default: return Type.GetEnum() != nullptr ? GetTypeName(Type) : "integer";
    }
}

/// On one line, so that none of it can leave its comment.
std::string GetToolTip(const Internal::FMetadata& Metadata)
{
    const std::vector<std::string> Lines =
        absl::StrSplit(FindMetadata(Metadata, "ToolTip").value_or(""), absl::ByAnyChar("\r\n"), absl::SkipEmpty());
    return absl::StrJoin(Lines, " ");
}

class FAnnotator
{
public:
    FAnnotator()
    {
        std::set<std::string> Named;
        for (const FType* Type : GetKnownTypes())
        {
            if (Named.insert(GetTypeName(*Type)).second)
            {
                AddType(*Type);
            }
        }
        std::ranges::for_each(Internal::GetAllClasses(), [this](const UClass* Class) { AddClass(*Class); });
        for (const FScriptMethod& Method : GetScriptMethods())
        {
            const FType& Self = Method.GetSelfType();
            AddFunction((Self.Kind == ETypeKind::Object ? Self.GetClass()->GetSpec().Name : GetTypeName(Self)) +
                            "_:" + Method.Name,
                        Method.Function->GetSpec(), 1);
        }
        Text += FixedAnnotations;
    }

    std::string Text = "---@meta\n-- Written by a Troupe server's --annotations.\n";

private:
    void AddComment(const Internal::FMetadata& Metadata)
    {
        const std::string ToolTip = GetToolTip(Metadata);
        Text += ToolTip.empty() ? "\n" : "\n---" + ToolTip + '\n';
    }

    void AddField(const FProperty& Property)
    {
        const Internal::FPropertySpec& Spec = Property.GetSpec();
        const std::string Note =
            (Property.HasAnyPropertyFlags(EPropertyFlags::BlueprintReadOnly) ? "Read-only. " : "") +
            GetToolTip(Spec.Metadata);
        absl::StrAppend(&Text, "---@field ", Spec.Name, " ", GetLuaType(*Spec.Type), Note.empty() ? "" : " # ", Note,
                        "\n");
    }

    void AddType(const FType& Type)
    {
        const std::string Name = GetTypeName(Type);
        if (const UEnum* Enum = Type.GetEnum())
        {
            const auto Quote = [](std::string* Out, const auto& Entry)
            { absl::StrAppend(Out, "\"", Entry.first, "\""); };
            absl::StrAppend(&Text, "\n---@alias ", Name, " ", absl::StrJoin(Enum->GetEntries(), "|", Quote),
                            "|integer\n");
        }
        if (Type.Struct == nullptr || Name == "FText")
        {
            return;
        }
        absl::StrAppend(&Text, "\n---@class ", Name, "\n");
        std::ranges::for_each(Type.Struct->GetProperties(), [this](const FProperty& Member) { AddField(Member); });
        if (IsMathType(Type))
        {
            for (const std::string& Operator : {"add(" + Name + ")", "sub(" + Name + ")", std::string("mul(number)"),
                                                std::string("div(number)"), std::string("unm")})
            {
                absl::StrAppend(&Text, "---@operator ", Operator, ": ", Name, "\n");
            }
        }
        absl::StrAppend(&Text, Name, "_ = {}\n");
    }

    void AddClass(const UClass& Class)
    {
        const std::string& Name = Class.GetSpec().Name;
        const UClass* Parent = Class.GetSuperClass();
        const bool bLibrary = Class.IsChildOf(UBlueprintFunctionLibrary::StaticClass());
        if (bLibrary && Name.starts_with("UTroupe"))
        {
            return;
        }
        AddComment(Class.GetSpec().Metadata);
        absl::StrAppend(&Text, "---@class ", Name, Parent != nullptr && !bLibrary ? " : " + Parent->GetSpec().Name : "",
                        "\n");
        for (const FProperty& Property :
             Class.GetProperties().subspan(Parent != nullptr ? Parent->GetProperties().size() : 0))
        {
            IsScriptable(Property) ? AddField(Property) : void();
        }
        AddOwnFields(Class);
        // A file can have only 200 locals, and the suffix keeps these globals out of the way.
        const std::string Table = bLibrary ? Name : Name + '_';
        absl::StrAppend(&Text, Table, " = {}\n");
        for (const UFunction* Function :
             Class.GetFunctions().subspan(Parent != nullptr ? Parent->GetFunctions().size() : 0))
        {
            // The language server reads a Blueprint's own functions from its file.
            if (IsScriptable(*Function) && FScript::FindMethod(Class, Function->GetSpec().Name) == nullptr)
            {
                AddFunction(Table + (bLibrary ? '.' : ':') + Function->GetSpec().Name, Function->GetSpec(), 0);
            }
        }
    }

    void AddOwnFields(const UClass& Class)
    {
        if (&Class == UObject::StaticClass())
        {
            Text += "---@field Super table<string, function> # What this class overrides: `Spider.Super.Wound(self, "
                    "Victim)`.\n";
        }
        for (const FSetup& Setup : IsBlueprint(Class) ? FScript::Of(Class)->Setups : std::vector<FSetup>())
        {
            const FScript* Inherited = FScript::Of(*Class.GetSuperClass());
            if (Setup.NewClass != nullptr &&
                (Inherited == nullptr || !Inherited->AddedComponents.contains(Setup.Component.View())))
            {
                absl::StrAppend(&Text, "---@field ", *Setup.Component.ToString(), " ", Setup.NewClass->GetSpec().Name,
                                "\n");
            }
        }
    }

    void AddFunction(const std::string& Name, const FFunctionSpec& Spec, size_t FirstParameter)
    {
        AddComment(Spec.Metadata);
        std::string Results = Spec.ResultType != nullptr ? "---@return " + GetLuaType(*Spec.ResultType) + '\n' : "";
        for (size_t Index = FirstParameter; Index < Spec.Parameters.size(); ++Index)
        {
            const bool bOut = ((Spec.OutParameters >> Index) & 1) != 0;
            const std::string Type = GetLuaType(*Spec.ParameterTypes[Index]);
            absl::StrAppend(&Text, "---@param ", Spec.Parameters[Index], bOut || IsOptional(Spec, Index) ? "? " : " ",
                            Type, "\n");
            Results += bOut ? "---@return " + Type + ' ' + Spec.Parameters[Index] + '\n' : "";
        }
        absl::StrAppend(&Text, Results, "function ", Name, "(",
                        absl::StrJoin(std::span(Spec.Parameters).subspan(FirstParameter), ", "), ") end\n");
    }
};
}
}

std::string Troupe::WriteAnnotations()
{
    return Scripts::FAnnotator().Text;
}
