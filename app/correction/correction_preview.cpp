#include "app/correction/correction_preview.h"

#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "core/cube/on_axis.h"
#include "core/engine/engine.h"

namespace bandscope {
namespace {

constexpr Rgba kBeforeColour{.red = 230, .green = 130, .blue = 30};
constexpr Rgba kAfterColour{.red = 60, .green = 140, .blue = 235};

/// The spectrum that `cube` has in the middle of a pixel of `working`, which may be cropped or binned from it.
Spectrum spectrumUnder(const Cube& cube, const CubeShape& working, QPoint pixel, std::string name) {
    const CubeShape& own = cube.shape();
    const auto along = [&](double Point::* direction, int index) {
        const double inFile = working.cornerInFile.*direction + ((index + 0.5) * working.pixelInFile.*direction);
        return static_cast<int>((inFile - own.cornerInFile.*direction) / own.pixelInFile.*direction);
    };
    const std::vector<float> values = cube.spectrumAt(along(&Point::x, pixel.x()), along(&Point::y, pixel.y()));
    return onAxis(own.axis, std::move(name), {values.begin(), values.end()});
}

}  // namespace

/// The cube after the first few corrections. It computes nothing until it is read, but reference scans are slow to set
/// up.
struct CorrectionPreview::Stage {
    std::shared_ptr<const Cube> fileCube;
    std::vector<Correction> corrections;
    std::shared_ptr<const Cube> cube;

    const Cube& before(const Engine& engine, int correction) {
        std::vector<Correction> earlier = engine.recipe().corrections;
        earlier.resize(std::min<std::size_t>(earlier.size(), correction));
        if (fileCube != engine.fileCube() || corrections != earlier) {
            std::shared_ptr<const Cube> next = engine.fileCube();
            for (const Correction& one : earlier) {
                next = one->apply(next);
            }
            *this = {.fileCube = engine.fileCube(), .corrections = std::move(earlier), .cube = std::move(next)};
        }
        return *cube;
    }
};

CorrectionPreview::CorrectionPreview(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_stage(std::make_shared<Stage>()) {
    connect(&document, &Document::cubeChanged, this, [this] { m_stage = std::make_shared<Stage>(); });
    connect(&document, &Document::resultsChanged, this, &CorrectionPreview::refresh);
    connect(&document, &Document::hoverChanged, this, [this] {
        m_lastHovered = m_document.hoveredPixel() ? m_document.hoveredPixel() : m_lastHovered;
        refresh();
    });
}

void CorrectionPreview::showBefore(std::optional<int> correction) {
    if (std::exchange(m_correction, correction) == correction) {
        return;
    }
    if (!correction) {
        m_document.setExtraSpectra(kBeforeKey, {});
        m_document.setExtraSpectra(kAfterKey, {});
    }
    refresh();
}

void CorrectionPreview::refresh() {
    if (!m_correction) {
        return;
    }
    std::optional<QPoint> plotted = m_document.hoveredPixel();
    if (const std::vector<Point>& pins = m_document.recipe().view.pins; !plotted && !pins.empty()) {
        plotted = QPoint{static_cast<int>(pins.back().x), static_cast<int>(pins.back().y)};
    }
    using Spectra = std::pair<ExtraSpectrum, std::vector<ExtraSpectrum>>;
    const auto read = [stage = m_stage, correction = *m_correction, plotted, last = m_lastHovered](Engine& engine) {
        const CubeShape& shape = engine.cube().shape();
        const auto inside = [&](std::optional<QPoint> at) { return at && shape.extent.contains(at->x(), at->y()); };
        const QPoint middle{shape.extent.width / 2, shape.extent.height / 2};
        const QPoint pixel = inside(plotted) ? *plotted : (inside(last) ? *last : middle);
        const auto curve = [&](const Cube& cube, std::string_view when, Rgba colour) {
            const std::string name = fmt::format("{} at {}, {}", when, pixel.x(), pixel.y());
            return ExtraSpectrum{.spectrum = spectrumUnder(cube, shape, pixel, name), .colour = colour};
        };
        Spectra spectra{curve(stage->before(engine, correction), "Before", kBeforeColour), {}};
        if (!inside(plotted)) {
            spectra.second.push_back(curve(engine.cube(), "After", kAfterColour));
        }
        return spectra;
    };
    m_document.query(this, "preview", read, [this](Spectra spectra) {
        if (m_correction) {
            m_document.setExtraSpectra(kAfterKey, std::move(spectra.second));
            m_document.setExtraSpectra(kBeforeKey, {std::move(spectra.first)});
        }
    });
}

}  // namespace bandscope
