#include "RecordWriter.h"

#include <Troupe/Internal/SaveAccess.h>

namespace Troupe
{
namespace
{
using Internal::FObjects;
using Internal::FSaveAccess;

/// An object is written as this, the length of its values, the values, and its name.
struct FPackedHead
{
    FSavedHead Head;
    const FClassPlan* Plan = nullptr;
    uint32 Depth = 0;
};
}

uint64 FLooseObjects::Add(UObject& Object)
{
    const std::scoped_lock Lock(Mutex);
    uint64& Id = FObjects::GetSaveId(Object);
    Id = Id != 0 ? Id : FSaveAccess::MakeId(World);
    if (Ids.insert(Id).second)
    {
        Objects.push_back(&Object);
    }
    return Id;
}

void FRecordWriter::Read(FBytesView Bytes, FDocument& OutDocument)
{
    FNamePath Path;
    for (FPackReader Reader(Bytes); !Reader.GetRest().empty();)
    {
        const auto Packed = Reader.Read<FPackedHead>();
        const FBytesView Values = Reader.Take(Reader.Read<uint32>());
        FSavedObject& Record = OutDocument.Records.emplace_back(FSavedObject{Packed.Head, Packed.Plan->Layout});
        Path.resize(Packed.Depth);
        (Path.empty() ? Record.Name : Path.back()) = Reader.ReadText();
        Record.Path = Path;
        Record.Values.assign(Values.begin(), Values.end());
    }
}

void FRecordWriter::AddActor(AActor& Actor, const FClassPlan& Plan, ERole Role, FActorId Holder)
{
    AddTree(Actor, Plan,
            {.Id = static_cast<uint64>(Actor.GetActorId()),
             .Holder = static_cast<uint64>(Holder),
             .LifeSpan = Actor.GetLifeSpan(),
             .Role = Role,
             .bTickToggled = FSaveAccess::IsToggled(Actor.PrimaryActorTick)});
}

void FRecordWriter::AddLoose(UObject& Object)
{
    AddTree(Object, Plans.Get(*Object.GetClass()), {.Id = FObjects::GetSaveId(Object), .Role = ERole::Loose});
}

void FRecordWriter::AddTree(UObject& Root, const FClassPlan& Plan, const FSavedHead& Head)
{
    AddObject(Root, Plan, Head, 0);
    if (Ledger.KeptParts.empty())
    {
        return;
    }
    if (const auto Found = Ledger.KeptParts.find(Head.Id); Found != Ledger.KeptParts.end())
    {
        Kept.push_back(Found->second);
    }
}

void FRecordWriter::AddObject(UObject& Object, const FClassPlan& Plan, FSavedHead Head, uint32 Depth)
{
    Head.NamesMade = FObjects::GetNamesMade(Object);
    if (Plan.Kind == FClassPlan::EKind::Component)
    {
        const auto& Component = static_cast<const UActorComponent&>(Object);
        Head.bTickToggled = FSaveAccess::IsToggled(Component.PrimaryComponentTick);
        Head.bRegistered = Component.IsRegistered();
        Head.bReplicates = Component.GetIsReplicated();
    }
    Out.Write(FPackedHead{Head, &Plan, Depth});
    Out.Write(uint32{});
    const size_t Start = Out.GetSize();
    Plan.Pack(&Object, Out, [this](UObject* Target) { WritePointer(Target); });
    Out.Overwrite(Start - sizeof(uint32), static_cast<uint32>(Out.GetSize() - Start));
    Out.WriteText(FObjects::GetName(Object).View());

    for (UObject* Inner : FObjects::GetInners(Object))
    {
        const FClassPlan& InnerPlan = Plans.Get(*Inner->GetClass());
        if (IsValid(Inner) && InnerPlan.Kind != FClassPlan::EKind::Transient)
        {
            AddObject(*Inner, InnerPlan, {.Id = Head.Id}, Depth + 1);
        }
    }
}

void FRecordWriter::WritePointer(UObject* Target)
{
    if (!IsValid(Target))
    {
        return Out.Write(ETarget::Null);
    }
    // Actors and loose objects lie directly in a root, and a class default object is one.
    UObject* Top = Target;
    while (Top->GetOuter() != nullptr && (Top->IsTemplate() || Top->GetOuter()->GetOuter() != nullptr))
    {
        Top = Top->GetOuter();
    }
    if (!WriteTop(*Top))
    {
        return Out.Write(ETarget::Null);
    }
    uint32 Depth = 0;
    for (const UObject* Step = Target; Step != Top; Step = Step->GetOuter())
    {
        ++Depth;
    }
    Out.Write(Depth);
    WritePath(*Target, *Top);
}

bool FRecordWriter::WriteTop(UObject& Top)
{
    if (Top.IsTemplate())
    {
        Out.Write(ETarget::Default);
        Out.WriteText(Top.GetClass()->GetSpec().Name);
        return true;
    }
    uint64 Id = 0;
    if (&Top != &World)
    {
        const FClassPlan::EKind Kind = Plans.Get(*Top.GetClass()).Kind;
        const bool bActor = Kind == FClassPlan::EKind::Actor;
        if (Kind == FClassPlan::EKind::Transient || Top.GetOuter() == nullptr || (bActor && Top.GetOuter() != &World))
        {
            return false;
        }
        Id = bActor ? FObjects::GetSaveId(Top) : Loose.Add(Top);
    }
    Out.Write(ETarget::Id);
    Out.Write(Id);
    return true;
}

void FRecordWriter::WritePath(const UObject& Target, const UObject& Top)
{
    if (&Target != &Top)
    {
        WritePath(*Target.GetOuter(), Top);
        Out.WriteText(FObjects::GetName(Target).View());
    }
}
}
