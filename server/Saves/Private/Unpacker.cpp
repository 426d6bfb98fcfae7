#include "Unpacker.h"

#include "Conversions.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

namespace Troupe
{
namespace
{
using Internal::FType;

/// A value can become any other of its family. This is the family's first kind.
ETypeKind GetFamily(ETypeKind Kind)
{
    return GetNumberSize(Kind) != 0  ? ETypeKind::Bool
           : Kind == ETypeKind::Name ? ETypeKind::String
           : Kind == ETypeKind::Set  ? ETypeKind::Array
                                     : Kind;
}

UClass*& AsClassPointer(void* Value)
{
    return *static_cast<UClass**>(Value);
}

void* GetElementAt(const FType& Type, void* Container, uint32 Index)
{
    return static_cast<char*>(Type.GetData(Container)) + Index * Type.GetElement().Size;
}
}

std::vector<FLink> FUnpacker::Unpack(const FSavedObject& Record, UObject& InObject)
{
    Object = &InObject;
    Id = Record.Id;
    Layout = Record.Layout.get();
    try
    {
        FPackReader Reader(Record.Values);
        UnpackMembers(Reader, Layout->Types[0], *Object->GetClass(), Object);
        RequireSound(Reader.GetRest().empty());
    }
    catch (const FError& Error)
    {
        if (Steps.empty())
        {
            throw;
        }
        const std::string& Class = Object->GetClass()->GetSpec().Name;
        throw FError(absl::StrCat(Class, ".", absl::StrJoin(GetSlot(), "."), ": ", Error.what(),
                                  "; to give such values up, add {\"", Class, ".", Steps[0].Property->GetSpec().Name,
                                  "\", \"\"} to the game mode's SaveRedirects"));
    }
    return std::exchange(Links, {});
}

std::optional<std::string> FUnpacker::FindRedirect(const UStruct& Struct, const std::string& SavedName) const
{
    return Redirects.FindMember(Struct, Steps.empty() ? Object->GetClass() : nullptr, SavedName);
}

const std::vector<FUnpacker::FMatch>& FUnpacker::Match(const FSavedType& Saved, const UStruct& Struct)
{
    std::unique_ptr<std::vector<FMatch>>& Known = Matches[{&Saved, &Struct}];
    if (Known != nullptr)
    {
        return *Known;
    }
    const auto IsInSave = [&](const std::string& Name)
    {
        return std::ranges::any_of(Saved.Members, [&](const FSavedMember& Each) { return FString(Each.Name) == Name; });
    };
    const std::string Scope = *(Struct.GetName() + ".");
    std::vector<FMatch> Found;
    for (const FSavedMember& Member : Saved.Members)
    {
        // A save that has the new name too is from after the rename, when the old name was put to another use.
        const std::optional<std::string> Redirect = FindRedirect(Struct, Member.Name);
        const bool bRenamed = Redirect && !Redirect->empty() && !IsInSave(*Redirect);
        const FProperty* Property = Struct.FindPropertyByName(bRenamed ? *Redirect : Member.Name);
        if (Property == nullptr && bRenamed)
        {
            throw FError(
                absl::StrCat("the save redirect from ", Scope, Member.Name, " leads to no property: ", *Redirect));
        }
        if (Property == nullptr && !Redirect)
        {
            Ledger.Warn(Scope + Member.Name + " is in the save but not in this build, and will be dropped from it");
        }
        Found.push_back({Property != nullptr && Property->IsSaved() ? Property : nullptr, Redirect == ""});
    }
    return *(Known = std::make_unique<std::vector<FMatch>>(std::move(Found)));
}

void FUnpacker::UnpackMembers(FPackReader& Reader, const FSavedType& Saved, const UStruct& Struct, void* Owner)
{
    Reader.Take(Saved.Members.empty() ? 1 : 0);
    auto Matched = Match(Saved, Struct).begin();
    for (const FSavedMember& Member : Saved.Members)
    {
        const FMatch Next = *Matched++;
        const FSavedType& Type = Layout->Types[Member.Type];
        // No packed value is the start of another of its type.
        if (const std::optional<FBytes>& Default = Member.ClassDefault;
            Default && std::ranges::mismatch(*Default, Reader.GetRest()).in1 == Default->end())
        {
            Reader.Take(Default->size());
            continue;
        }
        if (Next.Property == nullptr)
        {
            Reader.ReadValue(*Layout, Type);
            continue;
        }
        Steps.push_back({Next.Property});
        const auto Unpack = Next.bGivenUp ? &FUnpacker::UnpackOrGiveUp : &FUnpacker::UnpackValue;
        Internal::EditProperty(*Next.Property, Owner, [&](void* Value)
                               { (this->*Unpack)(Reader, Type, *Next.Property->GetSpec().Type, Value); });
        Steps.pop_back();
    }
}

void FUnpacker::UnpackOrGiveUp(FPackReader& Reader, const FSavedType& Saved, const FType& Type, void* Value)
{
    const size_t NumSteps = Steps.size();
    const size_t NumLinks = Links.size();
    const Internal::FTypedValue Attempt(Type);
    Type.Assign(Attempt.Get(), Value);
    try
    {
        FPackReader Copy = Reader;
        UnpackValue(Copy, Saved, Type, Attempt.Get());
        Type.Assign(Value, Attempt.Get());
    }
    catch (const FError&)
    {
        Steps.resize(NumSteps);
        Links.resize(NumLinks);
    }
    Reader.ReadValue(*Layout, Saved);
}

void FUnpacker::UnpackValue(FPackReader& Reader, const FSavedType& Saved, const FType& Type, void* Value)
{
    RequireSound(Steps.size() < FPackReader::MaxDepth);
    if (GetFamily(Saved.Kind) != GetFamily(Type.Kind))
    {
        throw FError(absl::StrCat("a saved ", Internal::GetKindName(Saved.Kind), " cannot become a ",
                                  Internal::GetKindName(Type.Kind)));
    }
    switch (Type.Kind)
    {
    case ETypeKind::String: *static_cast<FString*>(Value) = Reader.ReadText(); break;
    case ETypeKind::Name: *static_cast<FName*>(Value) = Reader.ReadText(); break;
    case ETypeKind::Struct: UnpackMembers(Reader, Saved, *Type.Struct, Value); break;
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: UnpackElements(Reader, Layout->Types[Saved.Element], Type, Value); break;
    case ETypeKind::Object:
    case ETypeKind::Class: UnpackPointer(Reader, Type, Value); break;
    default: ConvertNumber(Reader, Saved, Type, Value, Redirects);
    }
}

void FUnpacker::UnpackElements(FPackReader& Reader, const FSavedType& Saved, const FType& Type, void* Value)
{
    const uint32 Count = Reader.ReadCount();
    Type.Resize(Value, 0);
    Type.Resize(Value, static_cast<int32>(Count));
    for (uint32 Index = 0; Index < Count; ++Index)
    {
        Steps.push_back({.Index = Index});
        UnpackValue(Reader, Saved, Type.GetElement(), GetElementAt(Type, Value, Index));
        Steps.pop_back();
    }
    Type.Reindex(Value);
}

void FUnpacker::UnpackPointer(FPackReader& Reader, const FType& Type, void* Value)
{
    const FBytesView Before = Reader.GetRest();
    bool bKept = false;
    if (Type.Kind == ETypeKind::Class)
    {
        const std::string_view Name = Reader.ReadText();
        AsClassPointer(Value) = Redirects.FindClass(Name);
        bKept = !Name.empty() && AsClassPointer(Value) == nullptr && !Redirects.IsClassGivenUp(Name);
    }
    else
    {
        const FReference Reference = Reader.ReadReference();
        const FTarget Target = Targets.Find(Reference);
        const UObject* Current = Type.GetObject(Value);
        // The constructor's own subobject stands in for one that it no longer makes.
        const bool bReplaced =
            Reference.Id == Id && !Reference.Path.empty() && IsValid(Current) && Current->GetOuter() == Object;
        if (Target.Object != nullptr || !bReplaced)
        {
            Type.SetObject(Value,
                           Target.Object != nullptr && Target.Object->IsA(Type.GetClass()) ? Target.Object : nullptr);
        }
        bKept = Target.bKept;
    }
    if (bKept)
    {
        Links.push_back({.Slot = GetSlot(), .Kind = Type.Kind, .Target = {Before.begin(), Reader.GetRest().begin()}});
    }
}

std::vector<FLink> FUnpacker::Follow(const FLink& Link, UObject& InObject)
{
    Object = &InObject;
    FollowMember(Link, *Object->GetClass(), Object);
    return std::exchange(Links, {});
}

void FUnpacker::FollowMember(const FLink& Link, const UStruct& Struct, void* Owner)
{
    if (Steps.size() == Link.Slot.size())
    {
        return;
    }
    const std::string& Name = Link.Slot[Steps.size()];
    const FProperty* Property = Struct.FindPropertyByName(Name);
    Property = Property != nullptr ? Property : Struct.FindPropertyByName(FindRedirect(Struct, Name).value_or(Name));
    if (Property != nullptr)
    {
        Steps.push_back({Property});
        Internal::EditProperty(*Property, Owner,
                               [&](void* Value) { FollowValue(Link, *Property->GetSpec().Type, Value); });
        Steps.pop_back();
    }
}

void FUnpacker::FollowValue(const FLink& Link, const FType& Type, void* Value)
{
    uint32 Index = 0;
    if (Steps.size() == Link.Slot.size())
    {
        if (Type.Kind == Link.Kind &&
            (Type.Kind == ETypeKind::Class ? AsClassPointer(Value) == nullptr : Type.GetObject(Value) == nullptr))
        {
            FPackReader Reader(Link.Target);
            UnpackPointer(Reader, Type, Value);
        }
    }
    else if (Type.Kind == ETypeKind::Struct)
    {
        FollowMember(Link, *Type.Struct, Value);
    }
    else if (Internal::IsContainer(Type.Kind) && absl::SimpleAtoi(Link.Slot[Steps.size()], &Index) &&
             Index < static_cast<uint32>(Type.Num(Value)))
    {
        Steps.push_back({.Index = Index});
        FollowValue(Link, Type.GetElement(), GetElementAt(Type, Value, Index));
        Steps.pop_back();
        Type.Reindex(Value);
    }
}

FNamePath FUnpacker::GetSlot() const
{
    FNamePath Slot;
    for (const FStep& Step : Steps)
    {
        Slot.push_back(Step.Property != nullptr ? Step.Property->GetSpec().Name : std::to_string(Step.Index));
    }
    return Slot;
}
}
