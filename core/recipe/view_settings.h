#pragma once

#include <string>
#include <vector>

#include "core/density/density_settings.h"
#include "core/recipe/field.h"

namespace bandscope {

enum class Magnification { Nearest, Bartlett, Knab };
enum class AxisDirection { Automatic, Rising, Falling };

/// The two maps of the scatter panel, and how their density is estimated.
struct ScatterSettings {
    std::string x;
    std::string y;
    std::string within;
    DensitySettings xDensity{.kernel = SmoothingKernel::Gaussian};
    DensitySettings yDensity{.kernel = SmoothingKernel::Gaussian};

    Fields fields();
    bool operator==(const ScatterSettings&) const = default;
};

/// A spectrum from another file, drawn on the plot.
struct SpectrumOverlay {
    std::string file;
    std::string spectrum;  ///< Its name in a library; by default the file's first.

    [[nodiscard]] std::string title() const;
    Fields fields();
    bool operator==(const SpectrumOverlay&) const = default;
};

/// What the window shows that belongs to no single layer, and is saved with the project.
struct ViewSettings {
    std::vector<std::string> beside;  ///< Up to three layers shown side by side with the current one.
    Magnification magnification = Magnification::Nearest;
    AxisDirection axisDirection = AxisDirection::Automatic;  ///< By itself, only an infrared axis falls.
    std::vector<Point> pins;                                 ///< Pixels whose spectra stay on the plot.
    std::vector<SpectrumOverlay> overlays;
    bool correctedSpectra = false;      ///< Less the current metric's baseline, and over its reference.
    bool secondDerivative = false;      ///< Of every spectrum on the plot. No layer sees it.
    bool spectralDistribution = false;  ///< Of the current mask, or around the cursor, behind the plot.
    ScatterSettings scatter;

    Fields fields();
    bool operator==(const ViewSettings&) const = default;
};

}  // namespace bandscope
