#include "core/correction/dark_and_white.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/correction/derived_cube.h"
#include "core/correction/row_kernels.h"
#include "core/io/open_cube.h"

namespace bandscope {
namespace {

/// The scan's plane for each of the cube's bands. Throws Error if the two do not come from the same detector.
std::vector<int> matchingPlanes(const CubeInfo& scan, const Cube& cube, std::string_view role) {
    const CubeShape& shape = cube.shape();
    const Axis& axis = shape.axis;
    const std::size_t bands = axis.size() + shape.badPositions.size();
    const std::string name = toText(scan.files.front().filename());
    if (scan.extent.width != shape.extent.width || scan.bands.size() != bands) {
        throw Error{
            "The {} reference {} has {} columns and {} bands, but the cube has {} and {}. Choose a scan with the same "
            "camera settings, and crop or bin only after this step.",
            role,
            name,
            scan.extent.width,
            scan.bands.size(),
            shape.extent.width,
            bands};
    }
    const bool inFileOrder = !scan.hasAxis && std::cmp_equal(cube.store().planeCount(), bands);
    const std::vector<int> ascending = ascendingOrder(scan);
    std::vector<int> planes;
    for (int band = 0; band < axis.size(); ++band) {
        const auto badBefore = std::ranges::lower_bound(shape.badPositions, axis[band]) - shape.badPositions.begin();
        planes.push_back(inFileOrder ? cube.planeOf(band) : ascending[band + badBefore]);
        const double position = scan.bands[planes.back()].position;
        if (scan.hasAxis && shape.hasAxis && std::abs(position - axis[band]) > axis.medianSpacing()) {
            throw Error{"The {} reference {} has a band at {:.6g} where the cube has one at {}.", role, name, position,
                        axis.format(axis[band])};
        }
    }
    return planes;
}

/// A reference scan, of which only the header has been read.
struct Scan {
    /// All that its column means depend on.
    struct Identity {
        std::vector<std::filesystem::path> files;
        std::vector<std::filesystem::file_time_type> changes;
        std::vector<int> planes;  ///< For each band of the cube.

        bool operator==(const Identity&) const = default;
    };

    std::shared_ptr<const CubeSource> source;  ///< Null if none was given.
    Identity identity;
};

Scan openScan(const std::string& file, const Cube& cube, std::string_view role) {
    if (file.empty()) {
        return {};
    }
    Scan scan{.source = openCube(toPath(file), {})};
    scan.identity = {.files = scan.source->info().files, .planes = matchingPlanes(scan.source->info(), cube, role)};
    for (const std::filesystem::path& path : scan.identity.files) {
        std::error_code unreadable;  // Reading the file will say why.
        scan.identity.changes.push_back(last_write_time(path, unreadable));
    }
    return scan;
}

/// For each band of the cube, the mean of each column of the scan.
std::vector<double> columnMeans(const Scan& scan, const SharedCube& cube) {
    const std::vector<int>& planes = scan.identity.planes;
    Executor& executor = cube->executor();
    const Extent extent = scan.source->info().extent;
    const auto sums = executor.zeros<double>(std::ssize(planes) * extent.width);
    const auto counts = executor.zeros<int>(sums.size());
    const auto store = makePlaneStore({cube, &executor}, scan.source);
    store->forEachSlab(planes, {.end = extent.height}, [&](const Slab& slab) {
        const Array<Plane> views = executor.upload(slab.planes);
        executor.forEachTile(views.size(), 0,
                             correction::SumColumns{.planes = views.data(),
                                                    .extent = {.width = extent.width, .height = slab.rows.count()},
                                                    .sums = sums.data(),
                                                    .counts = counts.data()});
    });
    std::vector<double> means = executor.download(sums);
    std::ranges::transform(means, executor.download(counts), means.begin(), std::divides{});
    return means;
}

/// A dark level and a gain for each band and column, and what they were made from.
struct Calibration {
    struct Origin {
        const Executor* executor;
        Scan::Identity dark;
        Scan::Identity white;
        double whiteReflectance;

        bool operator==(const Origin&) const = default;
    };

    Origin origin;
    Array<float> darks;
    Array<float> gains;
};

Calibration calibrate(const Scan& dark, const Scan& white, Calibration::Origin origin, const SharedCube& cube) {
    const std::size_t cells = static_cast<std::size_t>(cube->axis().size()) * cube->extent().width;
    const std::vector<double> darkMeans = dark.source ? columnMeans(dark, cube) : std::vector<double>(cells);
    std::vector<float> gains(cells, 1);
    if (white.source) {
        std::ranges::transform(columnMeans(white, cube), darkMeans, gains.begin(), [&](double top, double bottom) {
            return top > bottom ? static_cast<float>(origin.whiteReflectance / (top - bottom)) : kUndefined;
        });
        if (std::ranges::none_of(gains, isDefined)) {
            throw Error{"The white reference is nowhere brighter than the dark one. Are the two swapped?"};
        }
    }
    return {.origin = std::move(origin),
            .darks = cube->executor().upload(std::vector<float>(darkMeans.begin(), darkMeans.end())),
            .gains = cube->executor().upload(gains)};
}

/// An edit of any correction applies them all again, and on a GPU the scans take longer to read than the cube takes to
/// correct. So the calibration of a cube that is still there, such as the one before the edit, is used again.
std::shared_ptr<const Calibration> calibrationOf(const Scan& dark, const Scan& white, double whiteReflectance,
                                                 const SharedCube& cube) {
    static std::mutex mutex;
    static std::vector<std::weak_ptr<const Calibration>> made;
    const Calibration::Origin origin{&cube->executor(), dark.identity, white.identity, whiteReflectance};
    std::unique_lock lock{mutex};
    std::erase_if(made, [](const auto& earlier) { return earlier.expired(); });
    for (const auto& earlier : made) {
        if (auto known = earlier.lock(); known && known->origin == origin) {
            return known;
        }
    }
    lock.unlock();
    auto fresh = std::make_shared<const Calibration>(calibrate(dark, white, origin, cube));
    lock.lock();
    made.push_back(fresh);
    return fresh;
}

}  // namespace

Fields DarkAndWhite::fields() {
    return {enabledField(enabled),
            {"dark", "Dark scan", "A scan with the shutter closed, of any number of lines.",
             slot::Text{&dark, slot::Text::Kind::Path}},
            {"white", "White scan", "A scan of a white target, of any number of lines.",
             slot::Text{&white, slot::Text::Kind::Path}},
            {"white-reflectance", "White's reflectance", "What the white target reflects, such as 0.99.",
             slot::Number{&whiteReflectance, 0.001, 100}, !white.empty()}};
}

SharedCube DarkAndWhite::apply(const SharedCube& input) const {
    if (dark.empty() && white.empty()) {
        return input;
    }
    const Scan darkScan = openScan(dark, *input, "dark");
    const Scan whiteScan = openScan(white, *input, "white");
    const auto calibration = calibrationOf(darkScan, whiteScan, whiteReflectance, input);
    std::vector<std::filesystem::path> files = darkScan.identity.files;
    std::ranges::copy(whiteScan.identity.files, std::back_inserter(files));
    CubeShape shape = input->shape();
    const int width = shape.extent.width;
    if (!white.empty()) {
        shape.quantity = "Reflectance";
    }
    return deriveCube(
        input, std::move(shape),
        [=, keptFromExports = std::make_shared<ProtectedFiles>(files)](Executor& executor, std::span<const int> bands) {
            const auto launch = [=, wanted = executor.upload(bands)](Executor& on, const SlabViews& slab) {
                const correction::Calibrate kernel{.slab = slab,
                                                   .bands = wanted.data(),
                                                   .dark = {.data = calibration->darks.data(), .pitch = width},
                                                   .gain = {.data = calibration->gains.data(), .pitch = width}};
                on.forEachTile(kernel.tiles(), 0, kernel);
            };
            return Derivation{.inputBands = {bands.begin(), bands.end()}, .launch = launch};
        });
}

}  // namespace bandscope
