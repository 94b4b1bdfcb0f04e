#pragma once

#include <QPoint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/plot/imported_spectra.h"
#include "app/plot/measurement.h"
#include "app/plot/memo.h"
#include "core/amplitude/amplitude_distribution.h"
#include "core/region/region_spectra.h"

namespace bandscope {

struct PlottedSpectrum {
    /// The first four are the cube's own, in rising order of their claim to the baseline's drawing.
    enum class Role { Mean, Region, Pin, Cursor, Foreign };

    Role role = Role::Foreign;
    Spectrum spectrum;              ///< In the cube's unit.
    std::vector<double> deviation;  ///< Empty, or one for each value.
    std::optional<Rgba> colour;     ///< The mean and the cursor take the theme's.
    bool dashed = false;
    double divisor = 1;                         ///< What the metric's reference is for this spectrum.
    std::optional<double> reading;              ///< A pixel's value in the metric's map.
    std::string family;                         ///< Foreign spectra of one family are drawn on one scale.
    std::function<void(ViewSettings&)> remove;  ///< For a pin or an imported spectrum.
};

struct SpectrumData {
    CubeShape shape;
    std::vector<PlottedSpectrum> spectra;
    std::vector<std::string> notes;
    std::optional<AmplitudeDistribution> distribution;
};

struct SpectrumRequest {
    Focus focus;
    std::optional<QPoint> cursor;
    bool live = false;  ///< For the window: the mean of a cube that is slow to read may be that of some rows.
    bool inGesture = false;
};

/// Gets what the spectrum plot shows from one engine, and keeps what was slow to get.
class SpectrumReader {
public:
    /// All but the distribution.
    [[nodiscard]] SpectrumData read(Engine& engine, const SpectrumRequest& request);
    /// For the preview of a huge image, whose layers would take too long.
    [[nodiscard]] SpectrumData readWithoutLayers(Engine& engine, SpectrumRequest request);
    /// Of the current mask, or else around the cursor. Empty if there is neither, or the view does not ask for it.
    [[nodiscard]] std::optional<AmplitudeDistribution> readDistribution(Engine& engine, const SpectrumRequest& request,
                                                                        Interval amplitudes);

private:
    /// All that an engine's cube depends on.
    using CubeKey = std::tuple<CubeOverrides, std::vector<Correction>, bool>;
    /// A mask or a box, the amplitudes, and the metric's result if spectra are corrected.
    using DistributionKey = std::tuple<CubeKey, Identity, PixelBox, Interval, Identity>;

    [[nodiscard]] static CubeKey keyOf(const Engine& engine);
    void addMean(Engine& engine, const SpectrumRequest& request, const Reference& reference, SpectrumData& data);
    void addRegions(Engine& engine, const SpectrumRequest& request, const Reference& reference, SpectrumData& data);
    void addPixels(Engine& engine, const SpectrumRequest& request, const Reference& reference, SpectrumData& data);
    void addImports(const ViewSettings& view, SpectrumData& data);

    Memo<std::pair<CubeKey, bool>, std::vector<double>> m_mean;  ///< Of some rows, or of all.
    std::map<std::string, Memo<std::pair<CubeKey, Identity>, MeanSpectrum>> m_regions;
    std::vector<Memo<std::pair<CubeKey, QPoint>, std::vector<float>>> m_pins;
    ImportedSpectra m_imports;
    Memo<DistributionKey, std::optional<AmplitudeDistribution>> m_distribution;
};

}  // namespace bandscope
