#pragma once

#include <cstdint>

#include "core/compute/executor.h"
#include "core/metric/metric.h"
#include "core/metric/reference_rule.h"

namespace bandscope {

struct Reference {
    Map map;  ///< Empty if the metric has no reference.
    ReferenceRule rule;
};

/// With the automatic ε where the metric gives none.
[[nodiscard]] Reference referenceOf(Engine& engine, const Metric& metric);

[[nodiscard]] Map applyReference(Executor& executor, const Map& measured, const Reference& reference);

/// The pixels whose reference is defined but not trusted. Waits for the executor.
[[nodiscard]] std::int64_t countRejected(Executor& executor, const Reference& reference);

}  // namespace bandscope
