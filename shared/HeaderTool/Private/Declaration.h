#pragma once

#include "Model.h"
#include "Token.h"

// What the parsers of types, properties and functions share.

namespace Troupe::HeaderTool
{
/// The first token of the declaration that `Marker` is for.
const FToken* SkipMarker(const FToken* Marker);

/// Passes any attributes at `Token`: `[[...]]`, `alignas(...)`, `UPARAM(...)` and the like.
const FToken* SkipAttributes(const FToken* Token);

/// Passes attributes, and calls of macros in capitals such as `UE_DEPRECATED(...)`, where a type is due.
const FToken* SkipDecorations(const FToken* Token);

/// Whether a declaration cannot go on through `Token`, because its scope ends or the next one is marked.
bool EndsDeclaration(const FToken& Token);

/// Whether the last of `Tokens` is a declared name, and not the end of the type as in `const FVector`.
bool EndsInName(std::span<const FToken* const> Tokens);

/// Fills in the name, the place and the specifiers. Everything from the marker to `Last` must be under one `#if`.
FMarked ParseMarked(const FToken* Marker, const FToken& Name, const FToken* Last, ETypeKind Owner);
}
