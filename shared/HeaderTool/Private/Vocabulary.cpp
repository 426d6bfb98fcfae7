#include "Vocabulary.h"

namespace Troupe::HeaderTool
{
namespace
{
using enum ESpecifierKind;

constexpr FSpecifierRule ClassRules[] = {
    {"Abstract", Flag},
    {"Transient", Flag},
    {"Blueprintable", Flag, "Subclassing"},
    {"NotBlueprintable", Note, "Subclassing"},
    {"BlueprintType", Flag, "Variables"},
    {"NotBlueprintType", Note, "Variables"},
    {"Placeable", Note, "Placing"},
    {"NotPlaceable", Note, "Placing"},
    {"MinimalAPI", Note},
    {"ClassGroup", Note},
    {"Category", Note},
    {"DisplayName", Note},
    {"HideCategories", Note},
    {"ShowCategories", Note},
    {"AutoExpandCategories", Note},
    {"AutoCollapseCategories", Note},
    {"CollapseCategories", Note},
    {"DontCollapseCategories", Note},
    {"HideFunctions", Note},
    {"HideDropdown", Note},
    {"AdvancedClassDisplay", Note},
    {"ComponentWrapperClass", Note},
    {"ConversionRoot", Note},
    {"EditInlineNew", Note},
    {"NotEditInlineNew", Note},
    {"Experimental", Note},
    {"meta", NoteList},
    {"Config", Unsupported},
    {"DefaultConfig", Unsupported},
    {"DefaultToInstanced", Unsupported},
    {"NonTransient", Unsupported},
    {"Within", Unsupported},
};

constexpr FSpecifierRule InterfaceRules[] = {
    {"Blueprintable", Flag, "Subclassing"},
    {"NotBlueprintable", Note, "Subclassing"},
    {"BlueprintType", Flag},
    {"MinimalAPI", Note},
    {"Category", Note},
    {"DisplayName", Note},
    {"meta", NoteList},
};

constexpr FSpecifierRule StateRules[] = {{"Auto", Flag}, {"Replace", Flag}, {"Parent", Setting}};

constexpr FSpecifierRule StructRules[] = {
    {"BlueprintType", Note}, {"Blueprintable", Note}, {"Atomic", Note}, {"DisplayName", Note}, {"meta", NoteList},
};

constexpr FSpecifierRule EnumRules[] = {
    {"BlueprintType", Note}, {"Blueprintable", Note}, {"Flags", Note}, {"DisplayName", Note}, {"meta", NoteList},
};

constexpr FSpecifierRule PropertyRules[] = {
    {"Replicated", Flag},
    {"NotReplicated", Flag},
    {"ReplicatedUsing", Setting},
    {"ReplicatedIf", Setting},
    {"Condition", Setting},
    {"Quantize", Setting},
    {"Transient", Flag, "Saving"},
    {"SaveGame", Flag, "Saving"},
    {"EditAnywhere", Flag, "Editing"},
    {"EditDefaultsOnly", Flag, "Editing"},
    {"EditInstanceOnly", Flag, "Editing"},
    {"VisibleAnywhere", Flag, "Editing"},
    {"VisibleDefaultsOnly", Flag, "Editing"},
    {"VisibleInstanceOnly", Flag, "Editing"},
    {"BlueprintReadOnly", Flag, "Scripting"},
    {"BlueprintReadWrite", Flag, "Scripting"},
    {"AdvancedDisplay", Note, "Display"},
    {"SimpleDisplay", Note, "Display"},
    {"Category", Note},
    {"DisplayName", Note},
    {"AssetRegistrySearchable", Note},
    {"EditFixedSize", Note},
    {"Interp", Note},
    {"NoClear", Note},
    {"NonTransactional", Note},
    {"meta", NoteList},
    {"BlueprintAssignable", Unsupported},
    {"BlueprintGetter", Unsupported},
    {"BlueprintSetter", Unsupported},
    {"Config", Unsupported},
    {"GlobalConfig", Unsupported},
    {"Instanced", Unsupported},
};

constexpr FSpecifierRule FunctionRules[] = {
    {"Server", Flag, "Receiver"},
    {"Client", Flag, "Receiver"},
    {"NetMulticast", Flag, "Receiver"},
    {"Reliable", Flag, "Delivery"},
    {"Unreliable", Switch, "Delivery"},
    {"WithValidation", Switch},
    {"Stateful", Flag},
    {"BlueprintCallable", Flag},
    {"BlueprintPure", Flag},
    {"BlueprintImplementableEvent", Flag, "Receiver"},
    {"BlueprintNativeEvent", Flag, "Receiver"},
    {"Category", Note},
    {"DisplayName", Note},
    {"CallInEditor", Note},
    {"BlueprintAuthorityOnly", Note},
    {"BlueprintCosmetic", Note},
    {"meta", NoteList},
    {"Exec", Unsupported},
};

constexpr std::string_view Conditions[] = {
    "None", "InitialOnly", "OwnerOnly", "SkipOwner", "SimulatedOnly", "AutonomousOnly", "InitialOrOwner", "Never",
};
}

std::span<const FSpecifierRule> SpecifiersOf(std::string_view Marker)
{
    using FRules = std::span<const FSpecifierRule>;
    return Marker == "UCLASS"       ? FRules(ClassRules)
           : Marker == "UINTERFACE" ? FRules(InterfaceRules)
           : Marker == "USTATE"     ? FRules(StateRules)
           : Marker == "USTRUCT"    ? FRules(StructRules)
           : Marker == "UENUM"      ? FRules(EnumRules)
           : Marker == "UPROPERTY"  ? FRules(PropertyRules)
                                    : FRules(FunctionRules);
}

std::span<const std::string_view> ReplicationConditions()
{
    return Conditions;
}
}
