#pragma once

#include "../Core/ErrorOf.h"

#include <gtest/gtest.h>

/// Passes if the text holds the part, and shows the text if not.
#define EXPECT_HOLDS(Text, Part) EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, std::string(Text))
