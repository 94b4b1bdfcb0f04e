#pragma once

#include <memory>

#include "core/engine/engine.h"

namespace bandscope {

/// For results that are only looked at: the engine itself, or a thinned one during the preview of a huge image.
class QuickEngine {
public:
    explicit QuickEngine(Engine& whole)
        : m_whole(whole),
          m_thinned(whole.previewThinning() > 1 ? std::make_unique<Engine>(whole, whole.previewThinning()) : nullptr) {}

    Engine& operator*() const { return m_thinned ? *m_thinned : m_whole; }

private:
    Engine& m_whole;
    std::unique_ptr<Engine> m_thinned;
};

}  // namespace bandscope
