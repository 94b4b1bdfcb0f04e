// Projects, with the class maps, references and spectra that they name, and presets.

#include <array>
#include <stdexcept>

#include "core/base/text.h"
#include "core/preset/preset_use.h"
#include "core/recipe/project_file.h"
#include "tests/fuzz/input_files.h"
#include "tests/fuzz/small_engine.h"
#include "tests/fuzz/target.h"

namespace bandscope::fuzz {
namespace {

enum ProjectUse { AsProject, AsPresets, ProjectUses };

/// Whatever paths the input gives, only its own second file is opened.
void redirectPaths(Recipe& recipe, const std::filesystem::path& file) {
    const auto redirect = [&](const Field& field) {
        const auto* text = std::get_if<slot::Text>(&field.slot);
        if (text != nullptr && text->kind == slot::Text::Kind::Path && !text->value->empty()) {
            *text->value = toText(file);
        }
    };
    forEachLeaf(recipe.fields(), redirect);
    for (Layer& layer : recipe.layers) {
        forEachLeaf(layer.operation.fields(), redirect);
    }
}

/// What is saved must open, and be saved the same again.
void requireSaveable(const Recipe& recipe, const std::filesystem::path& folder) try {
    const std::string saved = formatProject(recipe, folder);
    if (formatProject(parseProject(saved, folder), folder) != saved) {
        throw std::logic_error{"Saving changes this project: " + saved};
    }
} catch (const Error& error) {
    throw std::logic_error{error.what()};
}

void runProject(std::string_view input) {
    const std::filesystem::path project = writeFiles(input, std::array<std::string_view, 2>{"a.bandscope", "named"});
    const std::filesystem::path folder = project.parent_path();
    Engine engine = smallEngine();
    Recipe recipe;
    if (useOf(input, ProjectUses) == AsProject) {
        recipe = loadProject(project);
    } else {
        const std::array sets{parsePresetSet(filesOf(input, 1).front(), folder)};
        engine.setRecipe({});
        for (const PresetSet& set : presetsFitting(sets, engine.cube().axis())) {
            for (const Preset& preset : set.presets) {
                addPreset(recipe, preset);
            }
        }
    }
    redirectPaths(recipe, folder / "named");
    requireSaveable(recipe, folder);
    engine.setRecipe(recipe);
    std::string failure;
    for (const Layer& layer : recipe.layers) {
        if (const auto result = engine.shown(layer.name); !result->error.empty()) {
            failure = result->error;
        } else if (!result->maps.empty()) {
            std::ignore = engine.shownDistribution(layer.name);
        }
    }
    if (!failure.empty()) {
        throw Error{failure};
    }
}

/// An image of the small engine's size with three classes, or a dark frame for it.
std::string namedArray(int bands) {
    const std::string header = fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': (7, 9, {})}}", bands);
    std::string file = "\x93NUMPY\1";
    put(file, 8, static_cast<std::uint16_t>(header.size()));
    file += header;
    for (int i = 0; i < 63 * bands; ++i) {
        file += static_cast<char>(bands == 1 ? 1 + (i % 3) : 0);
    }
    return file;
}

/// With a band "a", a mask "m" of it, and these layers.
std::string projectSeed(std::string_view layers, std::string_view settings = "", std::string_view named = "") {
    return inputOf(AsProject, {fmt::format(R"({{"bandscope":1,{}"layers":[{{"name":"a","type":"band","position":500}},)"
                                           R"({{"name":"m","type":"mask","source":"a","range":[1.8,null]}},{}]}})",
                                           settings, layers),
                               named});
}

std::vector<std::string> projectSeeds() {
    constexpr std::string_view kMean = R"({"name":"b","type":"metric","window":[500,700]})";
    return {
        projectSeed(R"({"name":"p","type":"baseline","points":[450,900],"radius":1},)"
                    R"({"name":"b","type":"metric","window":[550,800],"baseline":"p","measure":"centroid",)"
                    R"("reference":"a","within":"m","limits":[0,null],"colour-map":"magma",)"
                    R"("density":{"kernel":"gaussian","half-width":0.5,"range":[0.1,9],"logarithmic":true}})"),
        projectSeed(R"({"name":"b","type":"metric","window":[450,900],"baseline":"hull","correction":"divide",)"
                    R"("measure":"width","density":{"smoothing":2}},{"name":"f","type":"formula","formula":"a/R800"})",
                    R"("cube":"c.hdr","unit":"nm","bad-bands":[[640,660]],"pixel-width":1e-6,)"
                    R"("view":{"beside":["a"],"pins":[[1,2]],"magnification":"knab","scatter":{"x":"a","y":"b"}},)"),
        projectSeed(R"({"name":"n","type":"mask","source":"m","colour":"#ff8000","opacity":0.2,"steps":[)"
                    R"({"op":"close","element":"disc","size":5},{"op":"match","element":[".1.","110",".00"],)"
                    R"("threshold":2},{"op":"prune","element":"p2","times":3},{"op":"xor","with":"m"}]})"),
        projectSeed(R"({"name":"n","type":"mask","source":"m","steps":[{"op":"fill-holes"},{"op":"skeleton"},)"
                    R"({"op":"drop-by-size","keep":[2,50]}]},{"name":"o","type":"objects","source":"n"})"),
        projectSeed(R"({"name":"r","type":"region","shape":"polygon","points":[[0,0],[8,1],[4,6.5]],)"
                    R"("strokes":[{"points":[[1,1],[5,5]],"width":2,"erase":true}]},)"
                    R"({"name":"e","type":"region","shape":"ellipse","points":[[1,1],[7,6]]})"),
        projectSeed(R"({"name":"g","type":"gate","x":"a","y":"a","x-range":[1,3],"outline":[[1,1],[3,1],[3,4]],)"
                    R"("y-logarithmic":true,"among":"m"})"),
        projectSeed(R"({"name":"b","type":"blend","functions":[{"source":"a","range":[1,null],"shape":"rising"}]},)"
                    R"({"name":"c","type":"rgb","red":"a","green":"a","blue":"a","red-limits":[1,2],"gamma":2},)"
                    R"({"name":"t","type":"true-colour","white":2})"),
        projectSeed(R"({"name":"s","type":"similarity","pixels":[[4,2]],"regions":["m"],"range":[450,900],)"
                    R"("measure":"correlation","spectra":[{"file":"s.txt"}]})",
                    "", "nm,s\n400,1\n700,3\n950,2\n"),
        projectSeed(R"({"name":"p","type":"pca","components":2,"mask":"m","everywhere":true,"component":2},)"
                    R"({"name":"q","type":"mnf","components":1,"range":[400,550]})"),
        projectSeed(R"({"name":"k","type":"k-means","classes":2,"seed":1,"rounds":2,"range":[400,500]})"),
        projectSeed(R"({"name":"t","type":"class-file","file":"t.npy"},)"
                    R"({"name":"c","type":"classes","training":["t"],"features":["a"],"regularisation":0.1})",
                    "", namedArray(1)),
        projectSeed(kMean,
                    R"("corrections":[{"type":"dark-white","dark":"d.npy"},{"type":"absorbance","percent":true},)"
                    R"({"type":"crop","columns":[1,7],"range":[450,null]},{"type":"bin","rows":2,"bands":2}],)",
                    namedArray(12)),
        projectSeed(kMean, R"("corrections":[{"type":"spikes","width":1},{"type":"rubber-band"},)"
                           R"({"type":"savitzky-golay","points":5,"derivative":1},{"type":"normalise"}],)"),
        projectSeed(kMean, R"("corrections":[{"type":"resample","range":[450,800],"step":30,"widths":[60]},)"
                           R"({"type":"asymmetric-least-squares","smoothness":100,"iterations":2}],)"),
        inputOf(AsPresets, {R"({"title":"T","unit":"um","tolerance":0.1,"layers":[)"
                            R"({"name":"p","type":"baseline","points":[0.45,0.9]},)"
                            R"({"name":"b","about":"B","type":"metric","window":[0.5,0.7],"baseline":"p"},)"
                            R"({"name":"f","type":"formula","formula":"b/band(0.8)+1"}]})"})};
}

}  // namespace

Target projectTarget() {
    return {"project", projectSeeds, runProject};
}

}  // namespace bandscope::fuzz
