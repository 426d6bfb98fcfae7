#include "Expect.h"
#include "Unsendable.h"

#include <Troupe/Protocol/Manifest.h>

using namespace Troupe;

namespace
{
constexpr int32 MaxNesting = FValueLimits().MaxNesting;

/// The manifest of one class and its ancestors.
FManifest Describe(UClass* Class)
{
    std::vector<UClass*> Lineage;
    for (; Class != nullptr; Class = Class->GetSuperClass())
    {
        Lineage.insert(Lineage.begin(), Class);
    }
    return FManifest::FromClasses(Lineage, MaxNesting);
}

template <class T>
std::string StartUpError()
{
    return ErrorOf([] { Describe(T::StaticClass()); });
}

/// A manifest checks an entry as it is added, so an unsound one is made by changing it afterwards.
class Manifests : public testing::Test
{
protected:
    FNetType& Add(FNetType Type) { return const_cast<FNetType&>(Manifest.AddType(std::move(Type))); }
    FNetType& AddArray(const FNetType& Element) { return Add({.Kind = ETypeKind::Array, .Element = &Element}); }

    FNetType& AddStruct(const FNetType& Member, size_t Count)
    {
        FNetType& Struct = Add({.Kind = ETypeKind::Struct});
        Struct.Members.resize(Count, {"Member", &Member});
        return Struct;
    }

    std::string Refusal() const
    {
        return ErrorOf([this] { FManifest::Decode(Manifest.Encode(), MaxNesting); });
    }

    FManifest Manifest = Describe(AElder::StaticClass());
    FNetClass& Elder = const_cast<FNetClass&>(Manifest.GetClasses().back());
    FNetType& Number = Add({.Kind = ETypeKind::Int32});
};
}

TEST_F(Manifests, ASoundOneSurvivesTheWire)
{
    Manifest.Game = "vault";
    Manifest.TickRate = 20;
    const FManifest Decoded = FManifest::Decode(Manifest.Encode(), MaxNesting);
    EXPECT_EQ(Decoded.Game, "vault");
    EXPECT_EQ(Decoded.TickRate, 20);
    EXPECT_EQ(Decoded.GetClasses().back().Parent->Name, "AActor");
    EXPECT_EQ(Decoded.GetClasses().back().State->FindMember("Gold")->Type->Kind, ETypeKind::Int32);
    EXPECT_EQ(Decoded.Encode(), Manifest.Encode());
}

TEST_F(Manifests, OneThatIsCutShortIsRefused)
{
    const FBytes Bytes = Manifest.Encode();
    // The last few bytes may be padding.
    for (size_t Size = 0; Size + 8 < Bytes.size(); ++Size)
    {
        ASSERT_EQ(ErrorOf([&] { FManifest::Decode(FBytesView(Bytes).first(Size), MaxNesting); }),
                  "the manifest is malformed")
            << Size;
    }
}

TEST_F(Manifests, ATypeCannotReferToItselfOrToALaterOne)
{
    FNetType& Array = AddArray(Number);
    const FNetType& Later = AddStruct(Number, 1);
    EXPECT_EQ(Refusal(), "no error");
    for (const FNetType* Element : {&std::as_const(Array), &Later})
    {
        Array.Element = Element;
        EXPECT_HOLDS(Refusal(), "does not come before it");
    }
}

TEST_F(Manifests, AClassCannotBeItsOwnParent)
{
    Elder.Parent = &Elder;
    EXPECT_HOLDS(Refusal(), "does not come before it");
}

TEST_F(Manifests, NestingStopsAtTheLimit)
{
    const FNetType* Deepest = &Number;
    for (int32 Depth = 0; Depth < MaxNesting; ++Depth)
    {
        Deepest = &AddArray(*Deepest);
    }
    EXPECT_EQ(Refusal(), "no error");
    AddArray(Number).Element = Deepest;
    EXPECT_HOLDS(Refusal(), "MaxNesting");
}

TEST_F(Manifests, AStructCannotFlattenIntoTooManyFields)
{
    const FNetType& Square = AddStruct(AddStruct(Number, 64), 64);
    EXPECT_EQ(Refusal(), "no error");
    AddStruct(Square, 64);
    EXPECT_HOLDS(Refusal(), "more than 4096 values");
}

TEST_F(Manifests, ManyStructsCannotFlattenIntoTooManyFieldsInAll)
{
    const FNetType& Square = AddStruct(AddStruct(Number, 64), 64);
    for (int32 Count = 0; Count < 256; ++Count)
    {
        AddStruct(Square, 1);
    }
    EXPECT_HOLDS(Refusal(), "too many fields in all");
}

TEST_F(Manifests, ElementsThatTakeNoBitsAreRefused)
{
    const FNetType& Hollow = AddStruct(Number, 0);
    AddArray(Number).Element = &Hollow;
    EXPECT_HOLDS(Refusal(), "nothing to send");
}

TEST_F(Manifests, AMapHoldsPairs)
{
    AddArray(Number).Kind = ETypeKind::Map;
    EXPECT_HOLDS(Refusal(), "no pair");
}

TEST_F(Manifests, AnActorBeginsWithThePropertiesOfAActor)
{
    for (const size_t Count : {0, 1, 20})
    {
        Elder.State = &AddStruct(Number, Count);
        EXPECT_EQ(Refusal(), "AElder lacks the properties of AActor");
    }
}

TEST_F(Manifests, AnActorsLocationAndRotationAreQuantizedAndSeenByAll)
{
    for (FNetMember& Property : std::span(const_cast<FNetType*>(Elder.State)->Members).first(2))
    {
        Property.Condition = COND_OwnerOnly;
        EXPECT_HOLDS(Refusal(), "lacks the properties of AActor");
        Property.Condition = COND_None;

        double& Step = const_cast<FNetType*>(Property.Type->Fields[0])->Step;
        const double SoundStep = std::exchange(Step, 0);
        EXPECT_HOLDS(Refusal(), "lacks the properties of AActor");
        Step = SoundStep;
    }
}

TEST_F(Manifests, AStepIsAPositiveNumber)
{
    FNetType& Real = Add({.Kind = ETypeKind::Double});
    for (const double Step : {-1.0, 1e-320, HUGE_VAL, std::nan("")})
    {
        Real.Step = Step;
        EXPECT_HOLDS(Refusal(), "Quantize must be above 0") << Step;
    }
}

TEST(StartUp, NamesAStructThatContainsItself)
{
    EXPECT_EQ(StartUpError<ATree>(), "ATree: Trunk: Twigs: a type that contains itself cannot replicate");
}

TEST(StartUp, NamesAQuantizeWithNothingToRound)
{
    EXPECT_EQ(StartUpError<AAbacus>(), "AAbacus: Beads says Quantize, but holds no float or double");
}

TEST(StartUp, NamesAPropertyThatShadowsItsParents)
{
    EXPECT_EQ(StartUpError<AHeir>(), "AHeir: Gold has the name of a replicated property that it inherits");
}

TEST(StartUp, NamesAPointerToAPlainObjectInAPropertyOrAParameter)
{
    EXPECT_HOLDS(StartUpError<ACoat>(), "ACoat: Pockets: Item: only a pointer to an actor or a component");
    EXPECT_HOLDS(StartUpError<ATailor>(), "ATailor::ServerMend: Torn: Item: only a pointer to an actor");
}

TEST(StartUp, NamesALifetimeThatContradictsTheDeclaration)
{
    EXPECT_EQ(StartUpError<AHermit>(),
              "AHermit: GetLifetimeReplicatedProps names Thoughts, which is no UPROPERTY(Replicated)");
    EXPECT_EQ(StartUpError<ADitherer>(), "ADitherer: Plan is given two different conditions");
}
