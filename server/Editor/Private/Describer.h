#pragma once

#include "ValueWriter.h"

#include <map>

namespace Troupe::Editor
{
/// Describes objects and values for one response, and collects the structs and the names that they mention.
class FDescriber
{
public:
    explicit FDescriber(EEditScope InScope);
    FDescriber(const FDescriber&) = delete;

    /// Appends `class`, `tooltip`, `properties`, `functions`, `components`, `structs` and `names`.
    void AddDetails(const UObject& Object, FValue::FObject& Out);
    /// Null if it is too large.
    FValue DescribeValue(const Internal::FType& Type, const void* Value) const;
    /// As a pointer to it is written.
    std::string Mention(const UObject& Object);
    FValue GetNames() const { return FValue::Object({Names.begin(), Names.end()}); }

private:
    void AddPart(const UObject& Object, FValue::FObject& Out);
    FValue::FObject DescribeDeclaration(const FProperty& Property, const std::string& Declarer, bool bEditable);
    FValue DescribeFunction(const UFunction& Function, const std::string& Declarer);
    FValue DescribeType(const Internal::FType& Type);
    void AddStruct(const UScriptStruct& Struct);

    const EEditScope Scope;
    const FValueWriter Writer;
    std::map<std::string, FValue> Structs;
    std::map<std::string, FValue> Names;
};

/// Those that are BlueprintCallable or BlueprintPure, and not hidden by a subclass's.
std::vector<const UFunction*> GetCallableFunctions(const UClass& Class);
/// Empty if there is no such key.
std::string FindMetadata(const Internal::FMetadata& Metadata, const FName& Key);
}
