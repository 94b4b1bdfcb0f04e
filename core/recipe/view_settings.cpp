#include "core/recipe/view_settings.h"

#include <array>

#include "core/base/text.h"

namespace bandscope {
namespace {

constexpr std::array<Option, 3> kMagnifications{
    {{"nearest", "Nearest pixel"}, {"bartlett", "Linear (Bartlett)"}, {"knab", "Sharp (Knab)"}}};
constexpr std::array<Option, 3> kAxisDirections{
    {{"automatic", "Automatic"}, {"rising", "Low to high"}, {"falling", "High to low"}}};

}  // namespace

Fields ScatterSettings::fields() {
    return {
        {"x", "Across", "The map on the horizontal axis.", slot::Input{&x, Content::Map}},
        {"y", "Up", "The map on the vertical axis.", slot::Input{&y, Content::Map}},
        {"within", "Within", "A mask that confines the density.", slot::Input{&within, Content::Mask}},
        {"x-density", "Horizontal axis", "How the density is estimated across.", slot::Group{xDensity.fields()}},
        {"y-density", "Vertical axis", "How the density is estimated upwards.", slot::Group{yDensity.fields()}},
    };
}

std::string SpectrumOverlay::title() const {
    return spectrum.empty() ? toText(toPath(file).stem()) : spectrum;
}

Fields SpectrumOverlay::fields() {
    return {
        {"file", "File", "A spectrum or a spectral library.", slot::Text{&file, slot::Text::Kind::Path}, true, true},
        {"spectrum", "Spectrum", "Its name in the library.", slot::Text{&spectrum}},
    };
}

Fields ViewSettings::fields() {
    return {
        {"beside", "Side by side", "Layers shown beside the current one.",
         slot::Inputs{&beside, Content::Map | Content::Labels | Content::Picture}},
        {"magnification", "Magnification", "How maps are drawn when a pixel covers several of the screen's.",
         slot::choice(magnification, kMagnifications)},
        {"axis-direction", "Axis direction", "Which way the spectral axis runs on the plot.",
         slot::choice(axisDirection, kAxisDirections)},
        {"pins", "Pins", "Pixels whose spectra stay on the plot.", slot::Points{&pins}},
        {"overlays", "Imported spectra", "Spectra from other files, drawn on the plot.", slot::list(overlays)},
        {"corrected-spectra", "Corrected spectra",
         "Plot spectra less the current metric's baseline, and divided by its reference.",
         slot::Flag{&correctedSpectra}},
        {"second-derivative", "Second derivative", "Plot the second derivative of each spectrum.",
         slot::Flag{&secondDerivative}},
        {"spectral-distribution", "Spectral distribution",
         "Shade the plot by how many spectra of the current mask, or around the cursor, pass through each point.",
         slot::Flag{&spectralDistribution}},
        {"scatter", "Scatter", "The density of one map against another.", slot::Group{scatter.fields()}},
    };
}

}  // namespace bandscope
