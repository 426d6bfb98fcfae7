#include <Troupe/Protocol/Manifest.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Protocol/DeltaCodes.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
constexpr size_t MaxEntries = 65'535;
/// A few nested structs can flatten into very many fields, so a short manifest could ask for a lot of memory.
constexpr size_t MaxTotalFields = 1 << 20;

/// The second field of a reference to a component.
const FNetType ComponentIdType{.Kind = ETypeKind::UInt32, .bNumber = true, .Range = UINT32_MAX};

void Require(bool bCondition, const std::string& Otherwise)
{
    if (!bCondition)
    {
        throw FError(Otherwise);
    }
}

void SetRange(FNetType& Type)
{
    Type.bNumber = Type.Step != 0 || Internal::IsInteger(Type.Kind) || Type.Kind >= ETypeKind::Object;
    Type.Range = UINT64_MAX;
    if (Type.Step != 0)
    {
        Type.Lowest = static_cast<uint64>(-MaxSteps);
        Type.Range = 2 * MaxSteps;
    }
    else if (Internal::IsInteger(Type.Kind))
    {
        const int32 Bits = 8 << (static_cast<int32>(Type.Kind) - static_cast<int32>(ETypeKind::Int8)) % 4;
        Type.Range >>= 64 - Bits;
        Type.Lowest = Internal::IsSigned(Type.Kind) ? ~(Type.Range / 2) : 0;
    }
}

void Flatten(FNetType& Struct)
{
    for (size_t Index = 0; Index < Struct.Members.size(); ++Index)
    {
        FNetMember& Member = Struct.Members[Index];
        const std::vector<const FNetType*>& Fields = Member.Type->Fields;
        Require(!Fields.empty(), Member.Name + " has nothing to send: its struct has no member that replicates");
        Require(Struct.Fields.size() + Fields.size() <= MaxFields,
                "more than " + std::to_string(MaxFields) + " values replicate together: put some in an array");
        Member.FirstField = static_cast<uint32>(Struct.Fields.size());
        Struct.Fields.insert(Struct.Fields.end(), Fields.begin(), Fields.end());
        Struct.FieldMembers.resize(Struct.Fields.size(), static_cast<uint16>(Index));
        Struct.Depth = std::max(Struct.Depth, Member.Type->Depth + 1);
        Struct.bHasReferences |= Member.Type->bHasReferences;
    }
}

bool BeginsLikeAnActor(const FNetType& State)
{
    using enum ETypeKind;
    const auto HasKinds = [](const std::vector<const FNetType*>& Fields, std::initializer_list<ETypeKind> Kinds)
    {
        return Fields.size() >= Kinds.size() &&
               std::ranges::equal(std::span(Fields).first(Kinds.size()), Kinds, {}, &FNetType::Kind);
    };
    const auto IsQuantized = [](const FNetType* Field) { return Field->Step != 0; };
    constexpr std::array<uint16, ActorField::Components + 1> Members = {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4};
    return HasKinds(State.Fields,
                    {Double, Double, Double, Double, Double, Double, Double, Double, Double, Object, Array}) &&
           std::ranges::equal(std::span(State.FieldMembers).first(Members.size()), Members) &&
           std::all_of(State.Fields.begin(), State.Fields.begin() + NumPoseFields, IsQuantized) &&
           !State.Members[0].IsConditional() && !State.Members[1].IsConditional() &&
           State.Fields[ActorField::Components]->Element->Fields.size() == ActorField::PerComponent &&
           HasKinds(State.Fields[ActorField::Components]->Element->Fields, {UInt32, Name, Class});
}
}

const FNetMember* FNetType::FindMember(std::string_view MemberName) const
{
    const auto Found = std::ranges::find(Members, MemberName, &FNetMember::Name);
    return Found != Members.end() ? &*Found : nullptr;
}

const FNetType& FManifest::AddType(FNetType NewType)
{
    Require(Types.size() < MaxEntries, "there are too many types");
    Require(NewType.Kind <= ETypeKind::Class, "a type is of an unknown kind");
    Require(NewType.Step == 0 || (std::isnormal(NewType.Step) && NewType.Step > 0), "Quantize must be above 0");

    FNetType& Type = Types.emplace_back(std::move(NewType));
    Type.Index = static_cast<uint16>(Types.size() - 1);
    if (Type.Kind == ETypeKind::Struct)
    {
        Flatten(Type);
    }
    else
    {
        Type.Fields.push_back(&Type);
        SetRange(Type);
    }
    if (Type.Kind == ETypeKind::Object)
    {
        Type.bHasReferences = true;
        Type.Fields.resize(Type.bComponent ? 2 : 1, &ComponentIdType);
    }
    if (Internal::IsContainer(Type.Kind))
    {
        Require(!Type.Element->Fields.empty(), "its elements have nothing to send: no member of theirs replicates");
        Require(Type.Kind != ETypeKind::Map ||
                    (Type.Element->Kind == ETypeKind::Struct && Type.Element->Members.size() == 2),
                "a map's element is no pair");
        Type.Depth = Type.Element->Depth + 1;
        Type.bHasReferences = Type.Element->bHasReferences;
    }

    // A class's state and a function's parameters are structs too, and don't count as a level.
    Require(Type.Depth <= MaxNesting + (Type.Kind == ETypeKind::Struct ? 1 : 0),
            "types are nested more than " + std::to_string(MaxNesting) + " deep (MaxNesting)");
    CountFields(Type);
    return Type;
}

void FManifest::CountFields(const FNetType& Type)
{
    TotalFields += Type.Fields.size();
    Require(TotalFields <= MaxTotalFields, "the types have too many fields in all");
}

const FNetClass& FManifest::AddClass(FNetClass Class)
{
    Require(Classes.size() < MaxEntries && Class.Functions.size() < MaxEntries, "there are too many classes or RPCs");
    Require(Class.Role <= EClassRole::Component && Class.State->Kind == ETypeKind::Struct,
            Class.Name + " is no kind of class");
    Require(Class.Role != EClassRole::Actor || BeginsLikeAnActor(*Class.State),
            Class.Name + " lacks the properties of AActor");
    // Classes may share a type, and each is still bound by itself.
    CountFields(*Class.State);
    for (const FNetFunction& Function : Class.Functions)
    {
        CountFields(*Function.Parameters);
        Require(Function.Parameters->Kind == ETypeKind::Struct, Function.Name + " has no list of parameters");
    }
    Class.Index = static_cast<uint16>(Classes.size());
    return Classes.emplace_back(std::move(Class));
}
}
