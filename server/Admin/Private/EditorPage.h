#pragma once

#include "Router.h"

namespace Troupe
{
/// The editor's own files. They hold no data, and so need no token.
void AddEditorPage(FRouter& Router);
}
