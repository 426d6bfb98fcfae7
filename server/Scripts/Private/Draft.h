#pragma once

#include "Script.h"

namespace Troupe::Scripts
{
/// What a Blueprint's file says, before any of it has been held against a class. Each `Place` starts an error.
struct FDraft
{
    static constexpr size_t MaxBytes = 1 << 20;

    template <class TSpec>
    struct TDeclared
    {
        std::string Place;
        TSpec Spec;
    };

    struct FState : TDeclared<Internal::FStateSpec>
    {
        FMethods Methods;
    };

    struct FDefaults
    {
        std::string Place;
        /// Empty for the object itself.
        std::string Component;
        /// Empty unless it adds the component.
        std::string NewClass;
        std::optional<bool> bReplicated;
        FValue::FObject Values;
        /// A property's `Default`, which it may have though it cannot be edited.
        bool bInDeclaration = false;
    };

    /// Runs the file. Throws FError, which starts with the file and line.
    static std::shared_ptr<const FDraft> Read(FMachine& Machine, const std::string& Name, const std::string& Text);

    std::string GetClassName() const { return Parent.substr(0, 1) + Name; }

    std::string Name;
    std::string Text;
    std::string Place;
    std::string Parent;
    EClassFlags Flags = EClassFlags::None;
    Internal::FMetadata Metadata;
    std::vector<TDeclared<Internal::FPropertySpec>> Properties;
    std::vector<TDeclared<Internal::FFunctionSpec>> Functions;
    std::vector<FState> States;
    /// In the order of the file.
    std::vector<FDefaults> Defaults;
    FMethods Methods;
};

/// Throws FError unless C++ could have that name.
std::string CheckName(std::string Name);
}
