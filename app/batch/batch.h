#pragma once

#include <QString>
#include <array>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/batch/cohort_table.h"
#include "core/base/output_file.h"
#include "core/recipe/recipe.h"

namespace bandscope {

enum class BatchFormat { Npy, Tif, Envi, Csv, Png, Svg, Pdf };
inline constexpr std::array<Option, 7> kBatchFormats{{{"npy", "Values as NumPy"},
                                                      {"tif", "Values as GeoTIFF"},
                                                      {"envi", "Values as ENVI"},
                                                      {"csv", "Values as CSV"},
                                                      {"png", "Pictures as PNG"},
                                                      {"svg", "Figures as SVG"},
                                                      {"pdf", "Figures as PDF"}}};

/// With its dot.
[[nodiscard]] std::string extensionOf(BatchFormat format);

/// One recipe on many cubes, as the command line and the window describe it.
struct BatchRequest {
    Recipe recipe;
    std::vector<std::string> cubes;
    std::vector<std::string> layers;     ///< Each gets a file for each cube.
    std::vector<std::string> objectsOf;  ///< Masks. Each gets one table of its objects in all cubes.
    std::filesystem::path folder;
    BatchFormat format = BatchFormat::Npy;
};

/// Carries out a request cube by cube, and carries on past whatever fails.
class Batch {
public:
    using Opener = std::function<std::unique_ptr<Engine>(const Recipe&)>;
    /// Does the work, and if the GPU fails it may do it again on the CPU. What has been written is then left out.
    using Fallback = std::function<void(const std::function<void()>& work)>;

    /// Throws Error if the request names layers that cannot be written.
    explicit Batch(BatchRequest request);

    /// Gives the first failure, if there is one. Throws only Cancelled.
    std::string run(const std::string& cube, const Opener& open, const Fallback& withFallback = {});
    /// Writes the tables of the cubes that have been run.
    void finish() const;
    [[nodiscard]] static std::filesystem::path summaryFileIn(const std::filesystem::path& folder);

private:
    /// Refuses names that would be one file, also where the file system ignores letter case.
    class NameClaims {
    public:
        void claim(const std::string& name, const std::string& claimant);

    private:
        std::map<QString, std::string> m_holders;
    };

    /// With an engine, a failure of its GPU is passed on.
    void attempt(const std::string& layer, const Engine* engine, const std::function<void()>& work);
    void writeResults(Engine& engine);

    BatchRequest m_request;
    std::vector<std::string> m_summarised;
    NameClaims m_folders;
    std::list<ProtectedFiles> m_inputs;  ///< Also those of cubes that are done, or still to come.
    Table m_summary;
    std::map<std::string, Table> m_objects;

    CubesRun m_cubes;  ///< The last that was tried is the one that is being run.
    std::string m_firstFailure;
    std::vector<std::string> m_layersLeft;
    std::map<std::string, Table> m_objectsOfCube;
};

/// The engine's recipe, with the automatic colour limits of its maps and RGB layers fixed at what they are in this
/// cube.
[[nodiscard]] Recipe withFixedLimits(Engine& engine);

/// The files in a folder that have the extension of the recipe's cube, by name. Those that the recipe uses for
/// something else, such as a white reference, are left out.
[[nodiscard]] std::vector<std::string> cubesInFolder(const std::filesystem::path& folder, Recipe recipe);

}  // namespace bandscope
