#include "app/batch/batch.h"

#include <QCollator>
#include <QDir>
#include <algorithm>
#include <cmath>

#include "app/batch/result_folder.h"
#include "app/batch/summary.h"
#include "app/figure/layer_file.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/colour/rgb_layer.h"
#include "core/density/distribution.h"
#include "core/engine/engine.h"
#include "core/export/file_name.h"
#include "core/objects/object_table.h"
#include "core/recipe/named_files.h"
#include "gpu/failure.h"

namespace bandscope {
namespace {

bool isAmong(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

void fixLimits(Bounds& limits, const Distribution& values) {
    if (const Interval shown = limits.orElse(values.automaticLimits()); std::isfinite(shown.length())) {
        limits = {.low = shown.low, .high = shown.high};
    }
}

}  // namespace

std::string extensionOf(BatchFormat format) {
    return format == BatchFormat::Envi ? ".hdr"
                                       : fmt::format(".{}", kBatchFormats.at(static_cast<std::size_t>(format)).key);
}

void Batch::NameClaims::claim(const std::string& name, const std::string& claimant) {
    const auto [holder, isNew] = m_holders.emplace(toQt(name).toCaseFolded(), claimant);
    if (!isNew) {
        throw Error{"The results of \"{}\" and \"{}\" would both be called \"{}\". Rename one.", holder->second,
                    claimant, name};
    }
}

Batch::Batch(BatchRequest request)
    : m_request(std::move(request)), m_summary(withColumnInFront("cube", {}, emptySummary())) {
    const Recipe& recipe = m_request.recipe;
    for (const std::string& name : m_request.layers) {
        if (const Layer* layer = recipe.find(name); layer == nullptr || layer->content() == Content::Baseline) {
            throw Error{"There is no layer called \"{}\" that has pixels.", name};
        }
    }
    for (const std::string& name : m_request.objectsOf) {
        if (const Layer* layer = recipe.find(name); layer == nullptr || layer->content() != Content::Mask) {
            throw Error{"There is no mask called \"{}\".", name};
        }
    }
    NameClaims files;
    for (const Layer& layer : recipe.layers) {
        if (isAmong(m_request.layers, layer.name) || isAmong(m_request.objectsOf, layer.name)) {
            files.claim(safeFileName(layer.name), layer.name);
            m_summarised.push_back(layer.name);
        }
    }
    if (m_summarised.empty()) {
        throw Error{"The project has no layer to write."};
    }
    m_summary.columns.push_back({.name = "error", .cells = std::vector<std::string>{}});
    std::vector<std::filesystem::path> inputs;
    std::ranges::transform(m_request.cubes, std::back_inserter(inputs), toPath);
    m_inputs.emplace_back(std::move(inputs));
}

std::string Batch::run(const std::string& cube, const Opener& open, const Fallback& withFallback) {
    m_cubes.tried.push_back(cube);
    m_layersLeft = m_summarised;
    m_objectsOfCube.clear();
    bool claimed = false;
    const auto work = [&] {
        m_request.recipe.cube =
            cube.empty() ? cube : toText(std::filesystem::absolute(toPath(cube)).lexically_normal());
        const std::unique_ptr<Engine> engine = open(m_request.recipe);
        m_inputs.emplace_back(engine->fileInfo().files);
        if (!std::exchange(claimed, true)) {
            claimResultFolder(m_request.folder, cube, engine->fileInfo().files);
            m_folders.claim(resultFolderOf(cube), cube);
            m_cubes.withResults.push_back(cube);
        }
        writeResults(*engine);
    };
    attempt("", nullptr, [&] { withFallback ? withFallback(work) : work(); });
    return std::exchange(m_firstFailure, {});
}

void Batch::attempt(const std::string& layer, const Engine* engine, const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        if (engine != nullptr && engine->executor().isGpu() && isGpuFailure(error)) {
            throw;
        }
        const Table failure{.columns = {{.name = "error", .cells = std::vector<std::string>{error.what()}}}};
        appendRows(m_summary,
                   withColumnInFront("cube", m_cubes.tried.back(), withColumnInFront("layer", layer, failure)));
        m_firstFailure = m_firstFailure.empty() ? error.what() : m_firstFailure;
    }
}

void Batch::writeResults(Engine& engine) {
    const std::filesystem::path folder = m_request.folder / toPath(resultFolderOf(m_cubes.tried.back()));
    if (!m_request.layers.empty()) {
        makeFolder(folder);
    }

    // Objects come first, since they need every map at once.
    std::map<std::string, Table>& objects = m_objectsOfCube;
    for (const std::string& mask : m_summarised) {
        if (isAmong(m_request.objectsOf, mask) && !objects.contains(mask) && engine.shown(mask)->error.empty()) {
            attempt(mask, &engine, [&] {
                const ObjectTable found = tabulateObjects(engine, objectsOf(engine, mask));
                appendRows(m_objects[mask],
                           withColumnInFront("cube", m_cubes.tried.back(), objects[mask] = found.table));
                if (!found.failures.empty()) {
                    throw Error{found.failures.front()};
                }
            });
        }
    }
    engine.forEachOnce(std::vector{m_layersLeft}, [&](const Layer& layer) {
        attempt(layer.name, &engine, [&] {
            if (isAmong(m_request.layers, layer.name)) {
                writeLayerFile(engine, layer.name,
                               folder / toPath(safeFileName(layer.name) + extensionOf(m_request.format)));
            }
            const Table* listed = objects.contains(layer.name) ? &objects[layer.name] : nullptr;
            appendRows(m_summary,
                       withColumnInFront("cube", m_cubes.tried.back(), summaryOfLayer(engine, layer.name, listed)));
        });
        std::erase(m_layersLeft, layer.name);
    });
}

void Batch::finish() const {
    // One cube that does not even open leaves nothing behind.
    if (m_request.cubes.size() > 1 || std::filesystem::exists(m_request.folder)) {
        makeFolder(m_request.folder);
        mergeIntoCohortTable(m_summary, m_cubes, summaryFileIn(m_request.folder));
    }
    for (const auto& [mask, table] : m_objects) {
        mergeIntoCohortTable(table, m_cubes, m_request.folder / toPath(safeFileName(mask) + " objects.csv"));
    }
}

std::filesystem::path Batch::summaryFileIn(const std::filesystem::path& folder) {
    return folder / "summary.csv";
}

Recipe withFixedLimits(Engine& engine) {
    Recipe recipe = engine.recipe();
    for (Layer& layer : recipe.layers) {
        auto* rgb = layer.operation.as<RgbLayer>();
        if ((layer.content() != Content::Map && rgb == nullptr) || !engine.shown(layer.name)->error.empty()) {
            continue;
        }
        if (rgb == nullptr) {
            fixLimits(layer.appearance.limits, *engine.shownDistribution(layer.name));
            continue;
        }
        for (std::size_t channel = 0; channel < rgb->sources.size(); ++channel) {
            if (!rgb->sources[channel].empty()) {
                fixLimits(rgb->limits[channel], *engine.distribution(rgb->sources[channel]));
            }
        }
    }
    return recipe;
}

std::vector<std::string> cubesInFolder(const std::filesystem::path& folder, Recipe recipe) {
    const QFileInfo own{toQt(std::exchange(recipe.cube, {}))};
    // An ENVI pair may have been named by either of its files.
    const auto stemOf = [](const QFileInfo& file) { return file.absoluteDir().filePath(file.completeBaseName()); };
    QStringList used;
    for (const std::string& file : namedFiles(std::move(recipe))) {
        used.append(stemOf(QFileInfo{toQt(file)}));
    }
    QStringList found;
    for (const QFileInfo& file : QDir{pathToQt(folder)}.entryInfoList(QDir::Files)) {
        if (file.suffix().compare(own.suffix(), Qt::CaseInsensitive) == 0 && !used.contains(stemOf(file))) {
            found.append(file.absoluteFilePath());
        }
    }
    QCollator byNumbers{QLocale{QLocale::English}};
    byNumbers.setNumericMode(true);
    std::sort(found.begin(), found.end(), byNumbers);
    std::vector<std::string> cubes;
    std::ranges::transform(found, std::back_inserter(cubes), &QString::toStdString);
    return cubes;
}

}  // namespace bandscope
